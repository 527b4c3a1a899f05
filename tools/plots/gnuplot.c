#include "plots/gnuplot.h"

#include "cli/control.h"
#include "cli/folder.h"
#include "cli/messages.h"
#include "cli/resources.h"
#include "cli/writer.h"

#include <fcntl.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The picture's ending in lower case, or NULL. */
static const char *format_of(const char *path) {
    static const char *const endings[] = {".png", ".svg", ".pdf"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < G_N_ELEMENTS(endings); i++)
        if (g_ascii_strcasecmp(dot, endings[i]) == 0)
            return endings[i];
    return NULL;
}

bool check_picture_name(const char *path) {
    return format_of(path) ||
           complain(EXIT_BAD_INPUT,
                    "--out: cannot tell the format of %s; end it in .png, .svg or .pdf", path);
}

static char *load_script(const char *name, GError **error) {
    g_autofree char *folder = resource_path("plots");
    GString *script = g_string_new(NULL);
    const char *const parts[] = {"style.gp", name, "legend.gp"};
    bool read = true;
    for (size_t i = 0; i < G_N_ELEMENTS(parts) && read; i++) {
        g_autofree char *path = g_build_filename(folder, parts[i], NULL);
        g_autofree char *text = NULL;
        read = g_file_get_contents(path, &text, NULL, error);
        g_string_append_printf(script, "%s%s", i > 0 ? "\n" : "", read ? text : "");
    }
    return g_string_free(script, !read);
}

/* False after a complaint. */
static bool write_beside(const char *picture, const char *script, const char *data) {
    g_autofree char *script_path = g_strconcat(picture, ".gp", NULL);
    g_autofree char *data_path = g_strconcat(picture, ".tsv", NULL);
    return write_whole_file(script_path, script, strlen(script)) &&
           write_whole_file(data_path, data, strlen(data));
}

/* Reads the pipe to its end, and closes it. */
static GBytes *read_pipe(int pipe, GError **error) {
    g_autoptr(GIOChannel) channel = g_io_channel_unix_new(pipe);
    g_io_channel_set_close_on_unref(channel, TRUE);
    g_io_channel_set_encoding(channel, NULL, NULL);
    char *bytes = NULL;
    gsize length = 0;
    return g_io_channel_read_to_end(channel, &bytes, &length, error) == G_IO_STATUS_NORMAL
               ? g_bytes_new_take(bytes, length)
               : NULL;
}

static void report_last_line(const char *log_path, GError **error) {
    g_autofree char *said = NULL;
    if (!g_file_get_contents(log_path, &said, NULL, error))
        return;
    const char *last_line = strrchr(g_strchomp(said), '\n');
    g_set_error(error, SLIDE_ERROR, SLIDE_ERROR_IO, "gnuplot failed: %s",
                last_line ? last_line + 1 : said);
}

static GBytes *run_gnuplot(const char *picture, GError **error) {
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program) {
        g_set_error(error, SLIDE_ERROR, SLIDE_ERROR_IO,
                    "gnuplot is not installed; on Debian or Ubuntu, apt-get install gnuplot-nox");
        return NULL;
    }
    g_autofree char *script = g_strconcat(picture, ".gp", NULL);
    g_autofree char *log_path = g_strconcat(picture, ".log", NULL);
    const char *const arguments[] = {program, "-d", "-e", "piped=1", script, NULL};
    const int log = open(log_path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    GPid child = 0;
    int pipe = -1;
    const bool started = g_spawn_async_with_pipes_and_fds(
        NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1, -1, log, NULL, NULL, 0,
        &child, NULL, &pipe, NULL, error);
    close(log);
    if (!started)
        return NULL;
    g_autoptr(GBytes) drawn = read_pipe(pipe, error);
    int status = -1;
    TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    if (!drawn || (status == 0 && g_bytes_get_size(drawn) > 0))
        return g_steal_pointer(&drawn);
    report_last_line(log_path, error);
    return NULL;
}

/* The script and its data are in a temporary folder, so that a failure leaves nothing behind. */
static GBytes *render(const char *script, const char *data, const char *format, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("slidekit-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *picture = g_strconcat(folder, "/plot", format, NULL);
    GBytes *drawn = write_beside(picture, script, data) ? run_gnuplot(picture, error) : NULL;
    remove_flat_folder(folder);
    return drawn;
}

GBytes *draw_figure(const Figure *figure, const char *script_name, const char *path) {
    g_autoptr(GError) error = NULL;
    g_autofree char *script = load_script(script_name, &error);
    g_autofree char *data = figure_data(figure);
    g_autoptr(GBytes) picture = script ? render(script, data, format_of(path), &error) : NULL;
    if (error && !interrupted())
        complain_about(NULL, error);
    const bool is_written =
        picture &&
        write_whole_file(path, g_bytes_get_data(picture, NULL), g_bytes_get_size(picture)) &&
        write_beside(path, script, data);
    return is_written ? g_steal_pointer(&picture) : NULL;
}
