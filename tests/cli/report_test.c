// The JUnit and HTML reports, read by an XML parser and by a browser.
#include "run.h"

#include <libxml/parser.h>
#include <libxml/xpath.h>
#include <stdlib.h>
#include <string.h>

// A folder and a file, whose slash closes the report's script element if it gets the chance.
#define MARKUP "</script><img src=x onerror=\"window.injected=1\"><!-- &amp; ]]>'"

static int write_reports(void **unused) {
    (void)unused;
    write_scene("suite/" MARKUP ".xml", "0 0 0", "");
    write_scene("suite/fine\x01\xFF\xEF\xBF\xBF.xml", "0 0 0", "");
    write_scene("suite/skipped.xml", "0 0 0", "");
    KARAT(0, "test", "suite", "--update");
    write_scene("suite/" MARKUP ".xml", "0 0 0", "color='1 0 0'");
    write_scene("suite/new.xml", "0 0 1", "");
    scratch_text("list.txt", "skip skipped");
    KARAT(2, "test", "suite", "--expect", "list.txt", "--junit", "out/junit.xml", "--html",
          "out/report.html");
    return 0;
}

static void check_xpath(const char *file, const char *path, const char *expected) {
    xmlDoc *document = xmlReadFile(scratch_path(file).text, NULL, XML_PARSE_NONET);
    assert_non_null(document);
    xmlXPathContext *context = xmlXPathNewContext(document);
    xmlXPathObject *found = xmlXPathEval((const xmlChar *)path, context);
    assert_string_equal((const char *)found->stringval, expected);
    xmlXPathFreeObject(found);
    xmlXPathFreeContext(context);
    xmlFreeDoc(document);
}

static const char totals[] =
    "concat(//@tests, //@failures, //@errors, //@skipped, ' ', "
    "count(//testcase), count(//failure), count(//error), count(//skipped))";

static void junit_keeps_names_and_totals(void **state) {
    (void)state;
    check_xpath("out/junit.xml", totals, "4111 4111");
    check_xpath("out/junit.xml", "concat(//*[failure]/@classname, '/', //*[failure]/@name)",
                MARKUP);
    check_xpath("out/junit.xml", "string(contains(//failure, \"\nkarat trace 'suite/</script>\"))",
                "true");
    check_xpath("out/junit.xml", "string(//testcase[not(*)]/@name)", "fine\uFFFD\uFFFD\uFFFD");
    KARAT(2, "test", "suite", "--expect", "list.txt", "--name", "skipped", "--junit", "idle.xml");
    check_xpath("idle.xml", totals, "2011 2011");
}

static void a_report_replaces_only_a_report(void **state) {
    (void)state;
    for (int run = 0; run < 2; run++) {
        KARAT(0, "test", "suite", "--name", "skipped", "--junit", "again.xml", "--html",
              "again.html");
    }
    REFUSES("not an earlier report", "test", "suite", "--html", "suite/skipped.png");
    REFUSES("not an earlier report", "test", "suite", "--junit", "list.txt");
    REFUSES("taken for a scene", "test", "suite", "--junit", "suite/results.xml");
    REFUSES("both reports", "test", "suite", "--junit", "one", "--html", "suite/../one");
    KARAT(0, "test", "suite", "--name", "skipped", "--junit", "one", "--html", "suite/one");
}

// The page is moved away from the failure images, and the driver's script is added to its end.
static void drive_report(void) {
    require_program("chromium", "KARAT_REQUIRE_BROWSER");
    kt_bytes driver;
    kt_error error;
    assert_succeeds(kt_file_read("tests/cli/report_driver.js", INT32_MAX, &driver, &error), error);
    scratch_file("driver.js", driver.data, driver.size);
    free(driver.data);
    const outcome result = SHELL(
        0,
        "rm -r karat-failures; "
        "{ cat out/report.html; echo '<script>'; cat driver.js; echo '</script>'; } >driven.html; "
        "timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "
        "--disable-background-networking --disable-component-update --disable-sync "
        "--user-data-dir=\"$PWD/profile\" $([ \"$(id -u)\" = 0 ] && echo --no-sandbox) "
        "--window-size=1280,1400 --virtual-time-budget=20000 --dump-dom driven.html "
        ">dom.html 2>browser.log; grep '^OUTCOME' dom.html || tail -c 4000 browser.log");
    assert_contains(result.out, "OUTCOME: every check passed");
}

static void every_view_works_in_a_browser(void **state) {
    (void)state;
    drive_report();
}

static void the_zoom_gives_the_legal_range(void **state) {
    (void)state;
    write_scene("judged/grey.xml", "0.2 0.2 0.2", "color='1 0 0'");
    KARAT(0, "render", "judged/grey.xml", "-o", "grey.png");
    write_scene("judged/grey.xml", "0.2 0.2 0.2", "color='1 0.4 0'");
    KARAT(0, "test", "judged", "--update");
    KARAT(1, "test", "judged", "--images", ".", "--html", "out/report.html");
    drive_report();
}

// The command refuses an empty value, but a program can pass one.
static void an_empty_path_is_an_error(void **state) {
    (void)state;
    kt_error error;
    kt_report *report = kt_report_open(&(kt_report_desc){.html = ""}, &error);
    assert_succeeds(report, error);
    assert_false(kt_report_finish(report, &(kt_suite_totals){0}, &error));
    kt_report_close(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(junit_keeps_names_and_totals),
        cmocka_unit_test(a_report_replaces_only_a_report),
        cmocka_unit_test(an_empty_path_is_an_error),
        cmocka_unit_test(every_view_works_in_a_browser),
        cmocka_unit_test(the_zoom_gives_the_legal_range),
    };
    return cmocka_run_group_tests(tests, write_reports, NULL);
}
