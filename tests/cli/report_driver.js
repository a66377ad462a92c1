// Uses the report that report_test.c writes as a person would, and appends the outcome to the page.
(async () => {
  const MARKUP = '<\/script><img src=x onerror="window.injected=1"><\!-- &amp; ]]>\'';
  const find = selector => document.querySelector(selector);
  const text = selector => find(selector).textContent;
  const wait = ms => new Promise(resolve => setTimeout(resolve, ms));
  const key = name => document.dispatchEvent(new KeyboardEvent('keydown', {key: name}));
  const listed = () => [...find('#list').children].filter(item => item.offsetParent).length;

  function same(what, actual, expected) {
    if (actual !== expected) throw new Error(`${what}: ${actual} instead of ${expected}`);
  }

  async function loaded() {
    const images = [...document.querySelectorAll('#stage img[src]')];
    for (let i = 0; i < 200 && !images.every(image => image.complete); i++) await wait(20);
    await wait(20);
  }

  // A point at fractions of the stage's first visible image, and the element that shows there.
  function pointAt(u, v) {
    const image = [...document.querySelectorAll('#stage img')].find(each => each.offsetParent);
    const box = image.getBoundingClientRect();
    const clientX = box.left + u * box.width, clientY = box.top + v * box.height;
    return {clientX, clientY, bubbles: true, target: document.elementFromPoint(clientX, clientY)};
  }
  const shownAt = u => pointAt(u, 0.5).target.alt;
  const pointer = (type, point) => point.target.dispatchEvent(new PointerEvent(type, point));

  function namesStayText() {
    same('heading', text('#name'), MARKUP);
    same('list', text('#list button'), MARKUP);
    same('images', document.images.length, 3);
    same('injected', window.injected, undefined);
    same('verdict', text('#verdict'), 'Trouble');
    same('requests', performance.getEntriesByType('resource').length, 0);
  }

  async function viewsShowTheirImages() {
    same('side by side', `${shownAt(0.5)} ${shownAt(1.5)}`, 'Expected Actual');
    find('button[data-view=slider]').click();
    same('slider', `${shownAt(0.4)} ${shownAt(0.6)}`, 'Expected Actual');
    pointer('pointermove', {...pointAt(0.8, 0.5), buttons: 1});
    same('dragged slider', `${shownAt(0.7)} ${shownAt(0.9)}`, 'Expected Actual');
    find('#split').value = 20;
    find('#split').dispatchEvent(new Event('input'));
    same('moved slider', `${shownAt(0.1)} ${shownAt(0.3)}`, 'Expected Actual');
    find('button[data-view=flip]').click();
    same('flip', shownAt(0.5), 'Expected');
    find('#flip').click();
    same('flipped', shownAt(0.5), 'Actual');
    find('#blink').click();
    await wait(750);
    same('blinked', shownAt(0.5), 'Expected');
    find('#blink').click();
    key('4');
    same('heat map', shownAt(0.5), 'Difference');
  }

  function zoomReadsPixels() {
    const reading = () => ['#place', '#zoom-expected code', '#zoom-actual code'].map(text).join('|');
    const worst = '(0, 0)|255 255 255 255|255 0 0 255';
    pointer('pointermove', pointAt(0.95, 0.95));
    same('pointed', reading(), '(7, 7)|0 0 0 255|0 0 0 255');
    key('ArrowLeft');
    pointer('pointermove', pointAt(0.1, 0.5));
    same('held', text('#place'), '(6, 7)');
    find('#worst').click();
    same('worst', reading(), worst);
    same('no range', find('#zoom-range').hidden, true);
    same('gaps', text('#zoom-diff code'), '0 -255 -255 0');
    const heat = find('#zoom-diff canvas').getContext('2d').getImageData(75, 45, 1, 1).data;
    same('heat', heat.join(' '), '255 255 0 255');
  }

  async function zoomGivesTheRange() {
    await wait(100);
    same('worst range', text('#zoom-range code'), '254–255 101–103 0–1 ');
    same('outside', [...document.querySelectorAll('.outside')].map(span => span.textContent).join(), '101–103 ');
    pointer('pointermove', pointAt(0.95, 0.95));
    same('other range', text('#zoom-range code'), '50–52 50–52 50–52 ');
    same('inside', find('.outside'), null);
  }

  async function listFiltersAndSteps() {
    key('j');
    await loaded();
    same('new scene', `${text('#name')} ${shownAt(0.5)}`, 'new Actual');
    same('listed', listed(), 4);
    find('#counts button[value=skipped]').click();
    same('by status', `${listed()} ${text('#name')} ${find('#viewer').hidden}`, '1 skipped true');
    find('#counts button[value=skipped]').click();
    find('#search').value = 'ONERROR';
    find('#search').dispatchEvent(new Event('input'));
    same('by name', `${listed()} ${text('#name')}`, `1 ${MARKUP}`);
  }

  let outcome = 'every check passed';
  try {
    await loaded();
    if (text('#name') === 'grey') {
      await zoomGivesTheRange();
    } else {
      namesStayText();
      await viewsShowTheirImages();
      zoomReadsPixels();
      await listFiltersAndSteps();
    }
  } catch (error) {
    outcome = error.message;
  }
  document.body.append(`\nOUTCOME: ${outcome}\n`);
})();
