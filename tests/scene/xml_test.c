// Reading and writing scene files.
#include "scenes.h"

#include <math.h>

#define IN_SCENE(text) "<scene>\n" CAMERA "\n" text "</scene>"
#define IN_ENTITY(text) IN_SCENE("<entity>" text "</entity>")
#define TRIANGLE "positions='0 0 0 1 0 0 0 1 0'"

static void assert_refused(void **state, const char *text, const char *place, const char *cause) {
    kt_error error;
    if (kt_scene_open(*state, scratch_text("bad.xml", text).text, &error)) {
        FAIL_TEST("accepted: %.300s", text);
    }
    assert_contains(error.message, place);
    assert_contains(error.message, cause);
}

static void faults_name_their_line_and_cause(void **state) {
    static const char *const on_line_3[][2] = {
        {IN_ENTITY("<lihgt/>"), "did you mean 'light'"},
        {IN_SCENE("<entiti/>"), "did you mean 'entity'"},
        {IN_ENTITY("<light colour='1 1 1'/>"), "did you mean 'color'"},
        {IN_ENTITY("<transform pos='1 1 1'/>"), "did you mean 'position'"},
        {IN_ENTITY("<light kind='directonal'/>"), "did you mean 'directional'"},
        {IN_ENTITY("<light baked='yes'/>"), "false, true"},
        {IN_ENTITY("<light intensity='nan'/>"), "not a finite number"},
        {IN_ENTITY("<light intensity='1e39'/>"), "not a finite number"},
        {IN_ENTITY("<light intensity='2x'/>"), "'2x' is not a number"},
        {IN_ENTITY("<light intensity='0,5'/>"), "decimals with a point"},
        {IN_ENTITY("<light color='0,1 1 1'/>"), "decimals with a point"},
        {IN_ENTITY("<light color='255 0 0'/>"), "maximum of 1"},
        {IN_ENTITY("<light radius='0'/>"), "above 0"},
        {IN_ENTITY("<light shadow-size='10.5'/>"), "whole number"},
        {IN_ENTITY("<light kind='ambient' shadow='pcf'/>"), "casts no shadow"},
        {IN_ENTITY("<light radius='1' Radius='2'/>"), "twice"},
        {IN_ENTITY("<light/><light/>"), "a second <light>"},
        {IN_ENTITY("<light><light/></light>"), "cannot be inside"},
        {IN_ENTITY("<entity/>"), "cannot be inside"},
        {IN_ENTITY("<light-filter/>"), "belongs to the <scene>"},
        {IN_SCENE("<light/>"), "belongs inside an <entity>"},
        {IN_ENTITY("<transform position='1 2'/>"), "needs 3 numbers, not 2"},
        {IN_ENTITY("<transform position='1,,2'/>"), "missing"},
        {IN_ENTITY("<transform scale='1 2'/>"), "needs 1 or 3"},
        {IN_ENTITY("<transform look-at='1 1 1' rotation='0 0 0'/>"), "both"},
        {IN_ENTITY("<transform look-at='0 0 0'/>"), "same point"},
        {IN_ENTITY("<transform matrix='1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1'/>"), "column by column"},
        {IN_ENTITY("<camera/>"), "second active camera"},
        {IN_ENTITY("<camera active='false' near='5' far='5'/>"), "less than far"},
        {IN_ENTITY("<mesh/>"), "needs src, shape or positions"},
        {IN_ENTITY("<mesh src='a.obj' " TRIANGLE "/>"), "both"},
        {IN_ENTITY("<mesh positions='0 0 0'/>"), "each triangle needs 9"},
        {IN_ENTITY("<mesh " TRIANGLE " uvs='0 0'/>"), "3 corners need 6"},
        {IN_SCENE("<light-filter pivots='0.5 0.4'/>"), "must rise"},
        {IN_SCENE("<light-filter ramp='0.4'/>"), "wider than the gap"},
        {IN_ENTITY("hello\n\n"), "stray text 'hello'"},
        {IN_SCENE("<entity>"), "broken XML"},
        {IN_ENTITY("<mesh src='&x;'/>"), "broken XML"},
        {"\n\n<!DOCTYPE s [<!ENTITY x 'y'>]><scene/>", "DOCTYPE"},
        {"\n\n<!DOCTYPE s [<!ENTITY x SYSTEM 'scene.xml'>]><scene>&x;</scene>", "DOCTYPE"},
        {"\n\n<scene background='0\xc2\xa0"
         "0 0'/>",
         "typographic space"},
        {"\n\n<scene version='2'/>", "knows only 1"},
        {"\n\n<scene width='16385'/>", "maximum of 16384"},
        {"\n\n<scene\n\n/>", "no active camera"},
        {"<scene\n width='4'\n msaa='3'\n height='4'/>", "1, 2, 4, 8"},
        {"\n\n<html/>", "must be <scene>"},
    };
    for (size_t i = 0; i < COUNT_OF(on_line_3); i++) {
        assert_refused(state, on_line_3[i][0], "bad.xml:3: ", on_line_3[i][1]);
    }
    assert_refused(state, "", "bad.xml:1: ", "empty");
}

static const char clean[] =
    "<scene><entity name='a&amp;b'><transform position='1 2.5 3'/><camera projection='pixel'/>"
    "<mesh " TRIANGLE "/></entity></scene>";

static void assert_reads_as_clean(void **state, const void *data, size_t size) {
    kt_scene *expected = open_text(state, "%s", clean);
    kt_scene *actual = open_path(state, scratch_file("variant.XML", data, size).text);
    char *text = saved_text(expected, "expected.xml");
    assert_string_equal(kt_entity_name(kt_scene_first(actual)), "a&b");
    assert_saves_as(actual, "actual.xml", text);
    free(text);
    kt_scene_destroy(expected);
    kt_scene_destroy(actual);
}

static void files_as_people_save_them_read_the_same(void **state) {
    const char typed[] = "\xEF\xBB\xBF<Scene>\r\n\r\n<ENTITY Name='a&amp;b'>\r\n"
                         "<Mesh positions='0,0,0 1,0,0\r\n\t0,1,0'/><Camera PROJECTION=' Pixel '/>"
                         "<transform position='+1, 25e-1 ,3.'></transform></ENTITY></Scene>\r\n";
    assert_reads_as_clean(state, typed, sizeof typed - 1);
    uint8_t utf16[2 * sizeof clean] = {0xFF, 0xFE};
    for (size_t i = 0; clean[i]; i++) {
        utf16[2 + 2 * i] = (uint8_t)clean[i];
    }
    assert_reads_as_clean(state, utf16, sizeof utf16);
}

static void a_file_cut_anywhere_is_refused(void **state) {
    for (size_t length = 0; length < sizeof clean - 1; length++) {
        kt_error error;
        assert_null(kt_scene_open(*state, scratch_file("cut.xml", clean, length).text, &error));
        assert_contains(error.message, "cut.xml:1: ");
    }
}

static char *repeated(const char *head, const char *part, size_t times, const char *tail) {
    char *text = malloc(strlen(head) + times * strlen(part) + strlen(tail) + 1);
    if (!text) {
        FAIL_TEST("out of memory");
    }
    char *end = stpcpy(text, head);
    for (size_t i = 0; i < times; i++) {
        end = stpcpy(end, part);
    }
    stpcpy(end, tail);
    return text;
}

static void huge_attributes_and_late_lines_work(void **state) {
    // 11 MB, which is past libxml2's default limit.
    char *part = repeated("0 0 0 1 0 0 0 1 0\n", " ", 140, "");
    char *text = repeated("<scene><entity><mesh positions='", part, 70000, "'/>\n<oops/>");
    assert_refused(state, text, "bad.xml:70002: ", "unknown element 'oops'");
    free(part);
    free(text);
}

static void a_tag_with_endless_attributes_is_refused_at_once(void **state) {
    char *text = repeated("\n<scene", " a='1'", 20000, "/>");
    assert_refused(state, text, "bad.xml:2: ", "more than 16384 attributes");
    free(text);
}

static void only_set_properties_are_saved(void **state) {
    kt_scene *scene = open_text(state, IN_ENTITY("<material wrap='repeat' color='.1 1 1 1'/>"));
    assert_saves_as(scene, "out.xml", "<material color=\"0.1 1 1\" wrap=\"repeat\"/>");
    assert_saves_as(scene, "out.xml", "<scene version=\"1\">");
    kt_scene_destroy(scene);
}

static void every_float_comes_back_with_its_bits(void **state) {
    enum { COUNT = 9 * 1000 };
    static float numbers[COUNT] = {-0.0f, 1e-45f, 3.4028235e38f, 0.1f, 16777216.0f};
    random_source random = {1};
    for (int i = 5; i < COUNT; i++) {
        const uint32_t bits = random_bits(&random);
        memcpy(&numbers[i], &bits, sizeof bits);
        numbers[i] = isfinite(numbers[i]) ? numbers[i] : 1;
    }
    kt_scene *scene = open_text(state, "%s", clean);
    const kt_property *positions = kt_property_find(KT_COMPONENT_MESH, "positions", NULL);
    assert_true(kt_property_set(kt_entity_component(kt_scene_first(scene), KT_COMPONENT_MESH),
                                positions, (kt_value){.numbers = numbers, .count = COUNT}, NULL));
    char *first = saved_text(scene, "first.xml");
    assert_contains(first, "\"-0 1e-45 3.4028235e+38 0.1 16777216 ");
    kt_scene *loaded = open_path(state, scratch_path("first.xml").text);
    const kt_value value =
        kt_property_get(kt_entity_component(kt_scene_first(loaded), KT_COMPONENT_MESH), positions);
    assert_int_equal(value.count, COUNT);
    assert_memory_equal(value.numbers, numbers, sizeof numbers);
    assert_saves_as(loaded, "second.xml", first);
    free(first);
    kt_scene_destroy(scene);
    kt_scene_destroy(loaded);
}

static void names_stay_text(void **state) {
    const char name[] = "<a> & \"b\"\n\t'\xC3\xA9'";
    kt_scene *scene = open_text(state, "%s", clean);
    assert_non_null(kt_entity_create(scene, name, NULL));
    free(saved_text(scene, "names.xml"));
    kt_scene *loaded = open_path(state, scratch_path("names.xml").text);
    assert_non_null(kt_scene_find(loaded, name, NULL));

    kt_error error;
    assert_non_null(kt_entity_create(scene, "\x01\xFF", NULL));
    assert_false(kt_scene_save(scene, scratch_path("names.xml").text, &error));
    assert_contains(error.message, "not printable UTF-8");
    kt_scene_destroy(scene);
    kt_scene_destroy(loaded);
}

static void paths_follow_the_saved_file(void **state) {
    const char text[] = IN_ENTITY("<mesh src='../art/m.obj'/><material texture='none'/>");
    kt_scene *scene = open_path(state, scratch_text("levels/one.xml", text).text);
    assert_saves_as(scene, "levels/two.xml", "src=\"../art/m.obj\"");
    assert_saves_as(scene, "top.xml", "src=\"art/m.obj\"");
    assert_saves_as(scene, "art/beside.xml", "src=\"m.obj\"");
    assert_saves_as(scene, "artist/deep/er.xml", "src=\"../../art/m.obj\"");
    assert_saves_as(scene, "top.xml", "texture=\"none\"");
    kt_scene_destroy(scene);
}

static void assignments_set_add_and_unset(void **state) {
    kt_scene *scene = open_text(
        state, IN_SCENE("<entity name='a.b'><transform look-at='1 0 0' scale='2'/></entity>"
                        "<entity name='twin'/><entity name='twin'/>"));
    assign(scene, "scene.width=64");
    assign(scene, "scene.light-filter.ramp=0");
    assign(scene, "a.b.transform.rotation=0,90,0");
    assign(scene, "a.b.transform.scale=");
    assign(scene, "a.b.light.kind=spot");
    static const char *const refused[][2] = {
        {"camra.camera.fov=1", "did you mean 'camera'"},
        {"camera.mesh.shape=ball", "unknown value"},
        {"camera.fov=1", "ENTITY.COMPONENT.PROPERTY"},
        {"scene.width", "ENTITY.COMPONENT.PROPERTY"},
        {"twin.light.radius=1", "several entities"},
    };
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        kt_error error;
        assert_false(kt_scene_assign(scene, refused[i][0], &error));
        assert_contains(error.message, refused[i][1]);
    }
    assert_saves_as(scene, "out.xml", "width=\"64\">\n  <light-filter ramp=\"0\"/>");
    assert_saves_as(scene, "out.xml",
                    "<transform rotation=\"0 90 0\"/>\n    <light kind=\"spot\"/>");
    kt_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faults_name_their_line_and_cause),
        cmocka_unit_test(files_as_people_save_them_read_the_same),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(huge_attributes_and_late_lines_work),
        cmocka_unit_test(a_tag_with_endless_attributes_is_refused_at_once),
        cmocka_unit_test(only_set_properties_are_saved),
        cmocka_unit_test(every_float_comes_back_with_its_bits),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(paths_follow_the_saved_file),
        cmocka_unit_test(assignments_set_add_and_unset),
    };
    return RUN_WITH_CONTEXT(tests);
}
