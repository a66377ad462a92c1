#include "model.h"

#include <libxml/parser.h>
#include <pthread.h>

void kt_xml_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, xmlInitParser);
}
