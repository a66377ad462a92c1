// Chromium's WebGL on the system's OpenGL ES, which is Karat under: karat run -- npx playwright test
export default {
  expect: { toHaveScreenshot: { threshold: 0 } },
  use: {
    viewport: { width: 480, height: 270 },
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
      args: ['--use-gl=angle', '--use-angle=gles-egl', '--ignore-gpu-blocklist', '--disable-gpu-compositing'],
    },
  },
};
