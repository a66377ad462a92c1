// What the viewer does differently for a fragment shader, which has a clock in place of a camera.
#include "viewer.h"

static void pose(kt_viewer *viewer) {
    kt_input_pose(viewer->document.frag, (float)viewer->clock / KT_TICKS_PER_SECOND, viewer->mouse);
}

static void changed(kt_viewer *viewer) {
    pose(viewer);
    kt_inspector_close(viewer);
    kt_taps_forget(viewer);
    kt_host_redraw(viewer->document.host);
}

void kt_viewer_attach_frag(kt_viewer *viewer) {
    viewer->animates = kt_input_pose(viewer->document.frag, 0, viewer->mouse);
    pose(viewer);
    kt_host_stay_awake(viewer->document.host);
}

// As Shadertoy has it: where the drag is, and where it began, which is negative once it has ended.
static void drag(kt_viewer *viewer, const kt_controls *controls, bool dragging) {
    const kt_host *host = viewer->document.host;
    const kt_point size = kt_host_scene_size(host);
    const float scale = (float)size.x / (float)host->size.x;
    const float x = ((float)controls->pointer.x + 0.5f) * scale;
    const float y = (float)size.y - ((float)controls->pointer.y + 0.5f) * scale;
    const kt_vec4 was = viewer->mouse;
    if (dragging && (x != was.x || y != was.y)) {
        viewer->mouse = was.z > 0 ? (kt_vec4){x, y, was.z, was.w} : (kt_vec4){x, y, x, -y};
        changed(viewer);
    } else if (!dragging && was.z > 0) {
        viewer->mouse.z = -was.z;
        changed(viewer);
    }
}

// Time stands still while a pixel or a tap is being looked into.
void kt_viewer_tick_frag(kt_viewer *viewer, const kt_controls *controls, bool dragging) {
    drag(viewer, controls, dragging);
    viewer->paused ^= viewer->tool != KT_INSPECT && kt_pressed(controls, KT_ACTION_CONFIRM);
    if (viewer->animates && !viewer->paused && !viewer->trace && !*viewer->tap &&
        viewer->tool != KT_INSPECT) {
        viewer->clock++;
        changed(viewer);
    }
}

void kt_viewer_frag_widgets(kt_viewer *viewer, kt_ui *ui) {
    if (!viewer->animates) {
        return;
    }
    kt_ui_label(ui, KT_INK_TEXT, "%.2f s", (double)viewer->clock / KT_TICKS_PER_SECOND);
    if (kt_ui_button(ui, viewer->paused ? "Play" : "Pause")) {
        viewer->paused = !viewer->paused;
        kt_host_stay_awake(viewer->document.host);
    }
    if (kt_ui_button(ui, "Rewind")) {
        viewer->clock = 0;
        changed(viewer);
    }
}
