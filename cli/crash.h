// Assimp runs inside the process, and some files crash it.
#ifndef KT_CLI_CRASH_H
#define KT_CLI_CRASH_H

// From now on, such a crash names the file and exits with the status for trouble.
void kt_report_model_crashes(const char *program);

#endif
