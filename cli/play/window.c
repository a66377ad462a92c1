// The only file that knows SDL.
#include "window.h"
#include "build_settings.h"

#if KT_HAVE_SDL

#include <SDL.h>
#include <string.h>

enum { MAX_PADS = 8, PUSHED = 16000, LET_GO = 10000, PAD_POLL_MS = 16 };

struct kt_window {
    SDL_Window *window;
    SDL_Surface *spare; // for a window whose pixels Karat cannot write
    SDL_GameController *pads[MAX_PADS];
    int pad_count;
    int axes[SDL_CONTROLLER_AXIS_MAX]; // -1, 0 or 1
    kt_event queued;
    bool has_queued;
    char *clipboard;   // while it is being pasted
    const char *paste; // what remains of it
};

// SDL falls back to drivers that show nothing.
static bool start_video(kt_error *error) {
#ifdef __linux__
    // Wayland's library would print a complaint of its own.
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY")) {
        SDL_SetHint("SDL_VIDEODRIVER", "x11,kmsdrm");
    }
#endif
    const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
    const char *driver = started ? SDL_GetCurrentVideoDriver() : "";
    const bool blind = !strcmp(driver, "offscreen") || !strcmp(driver, "dummy");
    if (!started || (blind && !SDL_getenv("SDL_VIDEODRIVER"))) {
        return KT_FAIL(error, "there is no display to open a window on; \"karat render\" and "
                              "\"karat-play --screenshot\" draw without one");
    }
    // Elsewhere SDL may have no other way to show a surface.
    if (strcmp(driver, "x11") == 0) {
        SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_OVERRIDE);
        // By default SDL asks the whole desktop to stop compositing, as for a full screen.
        SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    }
    return true;
}

kt_window *kt_window_open(const char *title, kt_point size, bool resizable, kt_error *error) {
    kt_window *self = SDL_calloc(1, sizeof *self);
    if (!self) {
        kt_error_set(error, "out of memory");
        return NULL;
    }
    if (start_video(error)) {
        self->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        size.x, size.y, resizable ? SDL_WINDOW_RESIZABLE : 0);
        kt_error_set(error, "cannot open a window: %s", SDL_GetError());
    }
    if (!self->window) {
        kt_window_close(self);
        return NULL;
    }
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // the keyboard is enough without it
    return self;
}

void kt_window_close(kt_window *self) {
    if (self) {
        SDL_FreeSurface(self->spare);
        SDL_free(self->clipboard);
        SDL_Quit();
        SDL_free(self);
    }
}

static void plug_pads(kt_window *self) {
    while (self->pad_count > 0) {
        SDL_GameControllerClose(self->pads[--self->pad_count]);
    }
    for (int index = 0; index < SDL_NumJoysticks() && self->pad_count < MAX_PADS; index++) {
        self->pads[self->pad_count] = SDL_GameControllerOpen(index);
        self->pad_count += self->pads[self->pad_count] != NULL;
    }
    SDL_zeroa(self->axes);
}

static kt_event key_event(const char *prefix, const char *name, bool down) {
    kt_event event = {.kind = KT_EVENT_KEY, .down = down};
    (void)SDL_snprintf(event.name, sizeof event.name, "%s%s", prefix, name);
    return event;
}

static bool from_key(const SDL_KeyboardEvent *key, kt_event *event) {
    const SDL_Scancode code = key->keysym.scancode;
    const char *name = SDL_GetKeyName(key->keysym.sym);
    // On a layout without Latin letters, a key is named after its place.
    *event = key_event("", *name > 0 && *name <= '~' ? name : SDL_GetScancodeName(code),
                       key->state == SDL_PRESSED);
    event->repeat = key->repeat;
    event->ctrl = key->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    event->shift = key->keysym.mod & KMOD_SHIFT;
    return event->name[0] && (code < SDL_SCANCODE_LCTRL || code > SDL_SCANCODE_RGUI);
}

// Pasted text follows its key as if it were typed, so a replay records it.
static void notice_paste(kt_window *self, const kt_event *key) {
    if (key->down &&
        ((key->ctrl && !strcmp(key->name, "V")) || (key->shift && !strcmp(key->name, "Insert")))) {
        SDL_free(self->clipboard);
        self->paste = self->clipboard = SDL_GetClipboardText();
    }
}

// A line break becomes a space, except at the end.
static bool from_paste(kt_window *self, kt_event *event) {
    if (!self->paste || !self->paste[strspn(self->paste, "\r\n")]) {
        return false;
    }
    const bool blank = strchr("\t\r\n", *self->paste);
    const size_t run = blank ? strspn(self->paste, "\t\r\n") : strcspn(self->paste, "\t\r\n");
    *event = (kt_event){.kind = KT_EVENT_TEXT, .name = " "};
    const size_t room = SDL_min(run + 1, sizeof event->name);
    const size_t taken = blank ? run : SDL_utf8strlcpy(event->name, self->paste, room);
    self->paste += taken ? taken : 1;
    for (char *at = event->name; *at; at++) {
        *at = (unsigned char)*at < ' ' ? ' ' : *at; // these would act as keys
    }
    return true;
}

static bool from_button(const SDL_ControllerButtonEvent *button, kt_event *event) {
    static const char *const names[] = {"A",  "B",  "X",  "Y",  "Back", "Guide", "Start", "L3",
                                        "R3", "LB", "RB", "Up", "Down", "Left",  "Right"};
    const bool known = button->button < SDL_arraysize(names);
    *event = key_event("Pad ", known ? names[button->button] : "", button->state == SDL_PRESSED);
    return known;
}

// An axis is two buttons. Swinging across lets go of one and pushes the other.
static bool from_axis(kt_window *self, const SDL_ControllerAxisEvent *axis, kt_event *event) {
    static const char *const names[SDL_CONTROLLER_AXIS_MAX][2] = {{"Stick left", "Stick right"},
                                                                  {"Stick up", "Stick down"},
                                                                  {"R-stick left", "R-stick right"},
                                                                  {"R-stick up", "R-stick down"},
                                                                  {"LT", "LT"},
                                                                  {"RT", "RT"}};
    const int was = self->axes[axis->axis],
              pushed = (axis->value > PUSHED) - (axis->value < -PUSHED);
    if (pushed == was || axis->value * was > LET_GO) {
        return false;
    }
    self->axes[axis->axis] = pushed;
    self->queued = key_event("Pad ", names[axis->axis][pushed > 0], true);
    self->has_queued = was && pushed;
    *event = was ? key_event("Pad ", names[axis->axis][was > 0], false) : self->queued;
    return true;
}

static bool from_window(kt_window *self, const SDL_WindowEvent *change, kt_event *event) {
    // Having the same size again makes the app redraw an uncovered window.
    if (change->event == SDL_WINDOWEVENT_SIZE_CHANGED || change->event == SDL_WINDOWEVENT_EXPOSED) {
        *event = (kt_event){.kind = KT_EVENT_RESIZE};
        SDL_GetWindowSize(self->window, &event->point.x, &event->point.y);
        return true;
    }
    *event = (kt_event){.kind = KT_EVENT_RELEASE};
    return change->event == SDL_WINDOWEVENT_FOCUS_LOST;
}

static bool translate(kt_window *self, const SDL_Event *from, kt_event *event) {
    switch (from->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: return from_key(&from->key, event);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: return from_button(&from->cbutton, event);
    case SDL_CONTROLLERAXISMOTION: return from_axis(self, &from->caxis, event);
    case SDL_WINDOWEVENT: return from_window(self, &from->window, event);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        *event = (kt_event){KT_EVENT_BUTTON, .down = from->button.state == SDL_PRESSED,
                            .number = (from->button.button == SDL_BUTTON_RIGHT) +
                                      2 * (from->button.button == SDL_BUTTON_MIDDLE)};
        return from->button.button <= SDL_BUTTON_RIGHT;
    case SDL_MOUSEMOTION:
        *event = (kt_event){KT_EVENT_MOTION, .point = {from->motion.x, from->motion.y}};
        return true;
    case SDL_MOUSEWHEEL: *event = (kt_event){KT_EVENT_WHEEL, .number = from->wheel.y}; return true;
    case SDL_TEXTINPUT:
        *event = key_event("", from->text.text, false);
        event->kind = KT_EVENT_TEXT;
        return true;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        plug_pads(self);
        *event = (kt_event){.kind = KT_EVENT_RELEASE};
        return true;
    case SDL_QUIT: *event = (kt_event){.kind = KT_EVENT_CLOSE}; return true;
    default: return false;
    }
}

bool kt_window_next_event(kt_window *self, kt_event *event) {
    if (self->has_queued) {
        self->has_queued = false;
        *event = self->queued;
        return true;
    }
    if (from_paste(self, event)) {
        return true;
    }
    for (SDL_Event from; SDL_PollEvent(&from);) {
        if (translate(self, &from, event)) {
            notice_paste(self, event);
            return true;
        }
    }
    return false;
}

void kt_window_wait(kt_window *self, int32_t milliseconds) {
    // With a gamepad, SDL's own wait would wake a thousand times a second.
    if (self->pad_count > 0) {
        SDL_Delay(PAD_POLL_MS);
    } else {
        (void)SDL_WaitEventTimeout(NULL, milliseconds);
    }
}

static SDL_Surface *surface_to_draw(kt_window *self, SDL_Surface *shown, kt_point size) {
    const Uint32 format = shown->format->format;
    if (shown->w == size.x && shown->h == size.y && SDL_BYTEORDER == SDL_LIL_ENDIAN &&
        (format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_ARGB8888)) {
        return shown;
    }
    if (!self->spare || self->spare->w != size.x || self->spare->h != size.y) {
        SDL_FreeSurface(self->spare);
        self->spare = SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 32, SDL_PIXELFORMAT_BGRA32);
        (void)SDL_SetSurfaceBlendMode(self->spare, SDL_BLENDMODE_NONE);
    }
    return self->spare;
}

bool kt_window_show(kt_window *self, kt_app *app, kt_error *error) {
    SDL_Surface *shown = SDL_GetWindowSurface(self->window);
    SDL_Surface *drawn = shown ? surface_to_draw(self, shown, kt_app_window_size(app)) : NULL;
    if (!drawn) {
        return KT_FAIL(error, "cannot draw in the window: %s", SDL_GetError());
    }
    if (!kt_app_draw(app, &(kt_output){drawn->pixels, drawn->pitch, KT_OUTPUT_BGRX8}, error)) {
        return false;
    }
    // These fail while the window changes size, and another frame follows that.
    if (drawn != shown) {
        (void)SDL_BlitSurface(drawn, NULL, shown, NULL);
    }
    (void)SDL_UpdateWindowSurface(self->window);
    return true;
}

#else

kt_window *kt_window_open(const char *title, kt_point size, bool resizable, kt_error *error) {
    (void)title, (void)size, (void)resizable;
    kt_error_set(error, "a window needs SDL2: install libsdl2-dev and build again; "
                        "--screenshot and --replay work without it");
    return NULL;
}

void kt_window_close(kt_window *self) {
    (void)self;
}

bool kt_window_next_event(kt_window *self, kt_event *event) {
    (void)self, (void)event;
    return false;
}

void kt_window_wait(kt_window *self, int32_t milliseconds) {
    (void)self, (void)milliseconds;
}

bool kt_window_show(kt_window *self, kt_app *app, kt_error *error) {
    (void)self, (void)app;
    return KT_FAIL(error, "there is no window");
}

#endif
