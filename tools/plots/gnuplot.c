#include "plots/gnuplot.h"

#include "cli/control.h"
#include "cli/folder.h"
#include "cli/messages.h"
#include "cli/resources.h"
#include "cli/writer.h"

#include <glib/gstdio.h>
#include <string.h>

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

static bool run_gnuplot(const char *picture, GError **error) {
    g_autofree char *program = g_find_program_in_path("gnuplot");
    if (!program) {
        g_set_error(error, SLIDE_ERROR, SLIDE_ERROR_IO,
                    "gnuplot is not installed; on Debian or Ubuntu, apt-get install gnuplot-nox");
        return false;
    }
    g_autofree char *script = g_strconcat(picture, ".gp", NULL);
    char *arguments[] = {program, (char[]){"-d"}, script, NULL};
    g_autofree char *said = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &said,
                      &status, error))
        return false;
    GStatBuf drawn;
    if (status == 0 && g_stat(picture, &drawn) == 0 && drawn.st_size > 0)
        return true;
    const char *last_line = strrchr(g_strchomp(said), '\n');
    g_set_error(error, SLIDE_ERROR, SLIDE_ERROR_IO, "gnuplot failed: %s",
                last_line ? last_line + 1 : said);
    return false;
}

/* gnuplot leaves an empty file when it fails, so the picture is first drawn in a temporary folder.
 */
static GBytes *render(const char *script, const char *data, const char *format, GError **error) {
    g_autofree char *folder = g_dir_make_tmp("slidekit-XXXXXX", error);
    if (!folder)
        return NULL;
    g_autofree char *picture = g_strconcat(folder, "/plot", format, NULL);
    char *bytes = NULL;
    gsize length = 0;
    const bool drawn = write_beside(picture, script, data) && run_gnuplot(picture, error) &&
                       g_file_get_contents(picture, &bytes, &length, error);
    remove_flat_folder(folder);
    return drawn ? g_bytes_new_take(bytes, length) : NULL;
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
