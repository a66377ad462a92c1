// What the driver warned of while a frame was captured, as findings.
#include "hazards.h"

#include <string.h>

static bool add_lines(kt_audit *audit, kt_names *seen, const char *line, kt_finding out) {
    for (; line && *line; line += kt_line_bytes(line), out.order++) {
        (void)snprintf(out.message, sizeof out.message, "%.*s", (int)strcspn(line, "\r\n"), line);
        if (out.message[0] && kt_names_find(seen, out.message) == KT_UNNAMED &&
            !(kt_names_set(seen, out.message, 0) && kt_audit_add(audit, &out))) {
            return false;
        }
    }
    return true;
}

bool kt_audit_warnings(kt_audit *audit) {
    const kt_frame *frame = audit->frame;
    kt_names seen = {0};
    kt_finding out = {.hazard = KT_HAZARD_GL, .stage = "call"};
    bool added = add_lines(audit, &seen, frame->warnings, out);
    out.order = (uint32_t)audit->count;
    for (; out.pass < frame->pass_count; out.pass++) {
        const kt_pass *pass = &frame->passes[out.pass];
        for (out.draw = 0; added && out.draw < pass->draw_count; out.draw++) {
            const kt_draw *draw = &pass->draws[out.draw];
            (void)snprintf(out.label, sizeof out.label, "draw %u \"%.60s\"", out.draw,
                           draw->name ? draw->name : "");
            added = add_lines(audit, &seen, draw->extras ? draw->extras->warnings : NULL, out);
        }
    }
    kt_names_free(&seen);
    return added;
}
