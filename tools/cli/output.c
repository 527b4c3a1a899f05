#include "cli/output.h"

#include "cli/messages.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16, FLUSH_MICROSECONDS = 100000 };

static GSList *open_outputs = NULL;

Output *output_new(int file, const char *name) {
    Output *output = g_new(Output, 1);
    *output = (Output){g_string_new(NULL), file, g_strdup(name), isatty(file), false, 0};
    open_outputs = g_slist_prepend(open_outputs, output);
    return output;
}

Output *standard_output(void) {
    static Output *output = NULL;
    if (!output)
        output = output_new(STDOUT_FILENO, "standard output");
    return output;
}

bool complain_of_write(const char *name) {
    return complain(EXIT_SYSTEM, "cannot write %s: %s", name, g_strerror(errno));
}

Output *output_open(const char *path) {
    const int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) {
        complain_of_write(path);
        return NULL;
    }
    return output_new(file, path);
}

bool check_writable(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    const bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    return access(exists ? path : folder, W_OK) == 0 || complain_of_write(path);
}

bool output_flush(Output *output) {
    const GString *text = output->text;
    if (output->interactive && text->len > 0)
        clear_progress();
    for (size_t done = 0; done < text->len && !output->failed;) {
        const gssize count =
            TEMP_FAILURE_RETRY(write(output->file, text->str + done, text->len - done));
        if (count < 0)
            output->failed = !complain_of_write(output->name);
        else
            done += (size_t)count;
    }
    g_string_truncate(output->text, 0);
    output->last_flush = g_get_monotonic_time();
    return !output->failed;
}

bool output_commit(Output *output) {
    if (output->interactive || output->text->len >= BUFFER_BYTES ||
        g_get_monotonic_time() - output->last_flush > FLUSH_MICROSECONDS)
        return output_flush(output);
    return !output->failed;
}

bool output_printf(Output *output, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(output->text, format, arguments);
    va_end(arguments);
    return output_commit(output);
}

bool output_close(Output *output) {
    bool written = output_flush(output);
    if (close(output->file) != 0 && written)
        written = complain_of_write(output->name);
    open_outputs = g_slist_remove(open_outputs, output);
    g_string_free(output->text, TRUE);
    g_free(output->name);
    g_free(output);
    return written;
}

void flush_all_outputs(void) {
    for (const GSList *link = open_outputs; link; link = link->next)
        output_flush(link->data);
}

void forget_all_outputs(void) {
    g_clear_slist(&open_outputs, NULL);
}
