// Shows the records that precede it. Their text reaches the page through textContent only.
'use strict';

const SHOTS = ['expected', 'actual', 'diff'];
const VIEWS = ['side', 'slider', 'flip', 'heat'];
const ZOOM = 10;
const BLINK_MS = 500;

const $ = (selector, root = document) => root.querySelector(selector);
const summary = JSON.parse($('.summary').textContent);
const state = {chosen: null, status: null, view: 'side', x: 0, y: 0, held: false, blinker: 0};

function element(tag, text, className = '') {
  return Object.assign(document.createElement(tag), {textContent: text, className});
}

const PHRASES = {'expected-failure': 'failed as expected', 'unexpected-pass': 'passed unexpectedly'};
const words = status => PHRASES[status] ?? status.replaceAll('-', ' ');
const percent = share => `${(100 * share).toFixed(1)}%`;
const press = (button, pressed) => button.setAttribute('aria-pressed', pressed);

function toneOf(result) {
  const passed = result.status === 'ok' || result.status === 'written';
  return result.verdict === 'match' && !passed ? 'neutral' : result.verdict;
}

// --- The list, with failures first ---

const urgency = scene => ['different', 'trouble', 'neutral', 'match'].indexOf(toneOf(scene));
const scenes = [...document.querySelectorAll('.record')]
  .map(record => ({...JSON.parse($('.result', record).textContent), record}))
  .sort((a, b) => urgency(a) - urgency(b));
const listed = () => scenes.filter(scene => !scene.button.hidden);

function filterList() {
  const wanted = $('#search').value.toLowerCase();
  for (const scene of scenes) {
    scene.button.hidden = !scene.name.toLowerCase().includes(wanted) ||
      (state.status !== null && scene.status !== state.status);
  }
  for (const chip of $('#counts').children) press(chip, chip.value === state.status);
  if (state.chosen.button.hidden && listed().length) choose(listed()[0]);
}

function showHeader() {
  const verdicts = {match: 'Passed', different: 'Failed', trouble: 'Trouble'};
  Object.assign($('#verdict'), {textContent: verdicts[summary.verdict], className: summary.verdict});
  const {index, count} = summary.shard;
  $('#suite').textContent = summary.suite ?? '';
  $('#backend').textContent = ['Karat', summary.backend, count > 1 && `shard ${index} of ${count}`]
    .filter(Boolean).join(' · ');
  for (const status of new Set(scenes.map(scene => scene.status))) {
    const tone = toneOf(scenes.find(scene => scene.status === status));
    const chip = element('button', `${summary.counts[status]} ${words(status)}`, tone);
    chip.value = status;
    chip.onclick = () => {
      state.status = state.status === status ? null : status;
      filterList();
    };
    $('#counts').append(chip);
  }
}

function showList() {
  for (const scene of scenes) {
    scene.button = element('button', scene.name, toneOf(scene));
    scene.button.title = words(scene.status);
    scene.button.onclick = () => choose(scene);
    $('#list').append(scene.button);
  }
}

// --- One scene ---

function figuresOf({difference, judgement}) {
  if (!difference) return {};
  const sizes = [difference.expected_size, difference.actual_size].map(size => size.join('×'));
  if (sizes[0] !== sizes[1]) return {'Expected size': sizes[0], 'Actual size': sizes[1]};
  const box = (judgement ?? difference).bounds;
  const place = {'Within': box && `${box.width}×${box.height} at (${box.x}, ${box.y})`, 'Size': sizes[0]};
  if (judgement) {
    return {
      'First wrong pass': judgement.first_pass,
      'Out of range': `${judgement.outside.toLocaleString('en')} pixels`,
      'Worst pixel': judgement.worst && `${judgement.worst.excess} levels out`,
      'Wide ranges': percent(judgement.wide_share),
      'Profile': judgement.profile,
      ...place,
    };
  }
  return {
    'Pixels that differ': difference.count.toLocaleString('en'),
    'Largest difference': `${difference.maximum} of ${difference.full_scale}`,
    'PSNR': difference.psnr === null ? null : `${difference.psnr.toFixed(2)} dB`,
    ...place,
  };
}

function showFigures(scene) {
  $('#figures').replaceChildren();
  for (const [term, value] of Object.entries(figuresOf(scene))) {
    if (!value) continue;
    const pair = element('div', '');
    pair.append(element('dt', term), element('dd', value));
    $('#figures').append(pair);
  }
}

const range = {low: new Image(), high: new Image()};
const imageOf = shot => range[shot] ?? $(`#${shot} img`);
const loadedImages = () => SHOTS.map(imageOf).filter(image => image.naturalWidth > 0);
const extent = side => Math.max(1, ...loadedImages().map(image => image[side]));

// Only the chosen scene's images are ever decoded.
function showImages(scene) {
  for (const shot of [...SHOTS, ...Object.keys(range)]) {
    const data = $(`.${shot}_image`, scene.record);
    if (data) imageOf(shot).src = `data:image/png;base64,${data.textContent}`;
    else imageOf(shot).removeAttribute('src');
  }
  $('#viewer').hidden = !imageOf('actual').src;
  $('#lost').hidden = !$('#viewer').hidden || !scene.actual_image;
  showView(state.view);
  fitImages();
}

function fitImages() {
  const width = extent('naturalWidth');
  $('#stage').style.setProperty('--aspect', width / extent('naturalHeight'));
  for (const image of loadedImages()) image.style.setProperty('--share', image.naturalWidth / width);
  zoomOnWorst();
}

function choose(scene) {
  if (state.chosen) press(state.chosen.button, false);
  state.chosen = scene;
  state.held = false;
  press(scene.button, true);
  scene.button.scrollIntoView({block: 'nearest'});
  $('#name').textContent = scene.name;
  Object.assign($('#status'), {textContent: words(scene.status), className: toneOf(scene)});
  const sentence = scene.judgement?.sentence;
  $('#diagnosis').textContent = sentence ?? '';
  $('#message').textContent = (sentence ? scene.judgement.evidence : scene.message) ?? '';
  $('#trace').textContent = scene.trace ?? '';
  showFigures(scene);
  showImages(scene);
}

// --- Views ---

function showView(view) {
  state.view = view;
  $('#viewer').dataset.view = imageOf('expected').src ? view : 'only';
  for (const button of $('#views').children) press(button, button.dataset.view === view);
}

const flip = () => $('#viewer').classList.toggle('flipped');
const showSplit = () => $('#stage').style.setProperty('--split', `${$('#split').value}%`);

function blink() {
  clearInterval(state.blinker);
  if ($('#blink').checked) state.blinker = setInterval(flip, BLINK_MS);
}

// --- The pixel zoom ---

// Returns the RGBA at the centre, or null outside the image.
function magnify(image, canvas) {
  const pen = canvas.getContext('2d', {willReadFrequently: true});
  const [columns, rows] = [canvas.width / ZOOM, canvas.height / ZOOM];
  const [left, top] = [(columns - 1) / 2, (rows - 1) / 2];
  pen.clearRect(0, 0, canvas.width, canvas.height);
  if (!image.naturalWidth) return null;
  pen.imageSmoothingEnabled = false;
  pen.drawImage(image, state.x - left, state.y - top, columns, rows,
    0, 0, canvas.width, canvas.height);
  const rgba = [...pen.getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data];
  ['#fff', '#000'].forEach((color, ring) => {
    const gap = ring + 0.5;
    pen.strokeStyle = color;
    pen.strokeRect(left * ZOOM - gap, top * ZOOM - gap, ZOOM + 2 * gap, ZOOM + 2 * gap);
  });
  return state.x < image.naturalWidth && state.y < image.naturalHeight ? rgba : null;
}

// Marks the channels of the actual pixel that lie outside it.
function showRange(actual) {
  const [low, high] = Object.values(range).map(image => magnify(image, $('#zoom-range canvas')));
  $('#zoom-range').hidden = !low || !high;
  if ($('#zoom-range').hidden) return;
  const channels = low[3] < 255 || actual?.[3] < 255 ? 4 : 3;
  $('#zoom-range code').replaceChildren(...low.slice(0, channels).map((least, i) => {
    const outside = actual && (actual[i] < least || actual[i] > high[i]);
    const text = `${channels === 4 && i < 3 ? '≈' : ''}${least}–${high[i]} `;
    return element('span', text, outside ? 'outside' : '');
  }));
}

function zoomOn(x, y) {
  state.x = Math.max(0, Math.min(x, extent('naturalWidth') - 1));
  state.y = Math.max(0, Math.min(y, extent('naturalHeight') - 1));
  $('#place').textContent = `(${state.x}, ${state.y})`;
  const [expected, actual] = SHOTS.map(shot => magnify(imageOf(shot), $(`#zoom-${shot} canvas`)));
  const gaps = expected && actual && actual.map((value, i) => value - expected[i]);
  const values = {expected, actual, diff: gaps?.map(gap => gap > 0 ? `+${gap}` : gap)};
  // A canvas multiplies by alpha, which rounds the colour of a translucent pixel.
  const rough = [expected, actual].some(rgba => rgba && rgba[3] < 255) ? '≈ ' : '';
  for (const shot of SHOTS) {
    $(`#zoom-${shot} code`).textContent = values[shot] ? rough + values[shot].join(' ') : 'no pixel';
  }
  showRange(actual);
}

function zoomOnWorst() {
  const worst = state.chosen.judgement?.worst ?? state.chosen.difference?.worst;
  zoomOn(worst?.x ?? extent('naturalWidth') >> 1, worst?.y ?? extent('naturalHeight') >> 1);
}

function followPointer(event) {
  const image = event.target;
  if (!image.naturalWidth) return;
  const box = image.getBoundingClientRect();
  const scale = image.naturalWidth / box.width;
  if (state.view === 'slider' && event.buttons) {
    const stage = $('#stage').getBoundingClientRect();
    $('#split').value = 100 * (event.clientX - stage.left) / stage.width;
    showSplit();
  }
  if (!state.held || event.type === 'pointerdown') {
    zoomOn(Math.floor((event.clientX - box.left) * scale), Math.floor((event.clientY - box.top) * scale));
  }
}

// --- Input ---

function step(by) {
  const next = listed()[listed().indexOf(state.chosen) + by];
  if (next) choose(next);
}

function nudge(x, y) {
  state.held = true;
  zoomOn(state.x + x, state.y + y);
}

const KEYS = {
  j: () => step(1),
  k: () => step(-1),
  f: () => { showView('flip'); flip(); },
  ArrowLeft: () => nudge(-1, 0),
  ArrowRight: () => nudge(1, 0),
  ArrowUp: () => nudge(0, -1),
  ArrowDown: () => nudge(0, 1),
  ...Object.fromEntries(VIEWS.map((view, i) => [i + 1, () => showView(view)])),
};

function listen() {
  document.onkeydown = event => {
    const taken = event.ctrlKey || event.metaKey || event.altKey ||
      event.target === $('#search') || (event.target === $('#split') && event.key.startsWith('Arrow'));
    if (taken || !KEYS[event.key]) return;
    event.preventDefault();
    KEYS[event.key]();
  };
  for (const button of $('#views').children) button.onclick = () => showView(button.dataset.view);
  for (const shot of SHOTS) imageOf(shot).onload = fitImages;
  for (const image of Object.values(range)) image.onload = () => zoomOn(state.x, state.y);
  $('#search').oninput = filterList;
  $('#split').oninput = showSplit;
  $('#flip').onclick = flip;
  $('#blink').onchange = blink;
  $('#worst').onclick = zoomOnWorst;
  $('#stage').onpointermove = followPointer;
  $('#stage').onpointerdown = event => {
    state.held = !state.held && state.view !== 'slider';
    followPointer(event);
  };
}

showHeader();
showList();
showSplit();
if (scenes.length) {
  listen();
  choose(scenes[0]);
}
