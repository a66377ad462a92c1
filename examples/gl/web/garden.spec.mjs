import { expect, test } from '@playwright/test';

test('the garden after half a second', async ({ page }) => {
  // A page's clock is the browser's, so Playwright stops it.
  await page.clock.pauseAt(0);
  await page.goto(new URL('garden.html', import.meta.url).href);
  await page.clock.fastForward(500);

  const renderer = await page.locator('canvas').evaluate(canvas => {
    const gl = canvas.getContext('webgl2');
    return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  });
  expect(renderer).toContain('Karat');
  await expect(page).toHaveScreenshot('garden.png');
});
