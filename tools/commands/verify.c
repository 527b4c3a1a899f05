#include "cli/control.h"
#include "cli/messages.h"
#include "cli/resources.h"
#include "cli/writer.h"
#include "commands/commands.h"
#include "verify/checks.h"

/* Counts the entry in `*takers` if it declares the parameter. False after a complaint, if it then
 * refuses the value. */
static bool offer_parameter(const SlideInfo *entry, const GivenParameter *given, uint32_t *takers) {
    const SlideParameter *parameter =
        slide_parameter_find(slide_entry_parameters(entry), given->name);
    g_autoptr(GError) error = NULL;
    g_autofree char *value =
        parameter ? slide_parameter_parse(parameter, given->text, &error) : NULL;
    *takers += value != NULL;
    return !error || complain_about(entry->name, error);
}

/* A parameter that reached nothing would let a check pass that was never made. */
static bool check_parameter(const Verification *verification, const GivenParameter *given) {
    const bool everything = !verification->algorithm && !verification->heuristic;
    uint32_t takers = 0;
    const SlideInfo *entry = NULL;
    for (size_t i = 0; (entry = registry_entry(i)); i++) {
        if ((everything || entry == verification->algorithm || entry == verification->heuristic) &&
            !offer_parameter(entry, given, &takers))
            return false;
    }
    return takers > 0 ||
           complain(EXIT_BAD_INPUT,
                    "--param: nothing that is checked has the parameter %s; see slidekit list",
                    given->name);
}

static void run(const Settings *settings, char **operands G_GNUC_UNUSED) {
    g_autofree char *data =
        is_set(settings, OPT_DATA) ? g_strdup(settings->of[OPT_DATA].text) : resource_path("data");
    g_autoptr(SlideControl) control = control_from_settings(settings);
    Verification verification = {
        .data = data, .full = is_set(settings, OPT_FULL), .settings = settings, .control = control};
    if (is_set(settings, OPT_ALGORITHM))
        verification.algorithm = algorithm_setting(settings);
    if (is_set(settings, OPT_HEURISTIC))
        verification.heuristic = heuristic_setting(settings);
    for (uint32_t i = 0; i < settings->parameter_count; i++)
        if (!check_parameter(&verification, &settings->parameters[i]))
            return;
    if (!verification.algorithm && !verification.heuristic) {
        check_depth_counts(&verification);
        check_known_boards(&verification);
    }
    check_exhaustively(&verification);

    writer_printf(standard_output(), "%u checks passed, %u failed\n", verification.passed,
                  verification.failed);
    if (verification.failed > 0 || verification.passed == 0)
        raise_exit_status(EXIT_CHECK_FAILED);
}

const Command verify_command = {
    .name = "verify",
    .operands = "",
    .summary = "Check this build against known answers and exhaustive search",
    .details = "With --algorithm or --heuristic, it checks those alone, and on more boards.\n",
    .example = "slidekit verify --full",
    .options = (const OptionId[]){OPT_FULL, OPT_DATA, OPT_PLUGIN, OPT_ALGORITHM, OPT_HEURISTIC,
                                  OPT_PARAM, OPT_THREADS, OPT_MEMORY_LIMIT, OPT_PROGRESS, OPT_END},
    .own_help = (const OwnHelp[]){{OPT_ALGORITHM, "the one to check"},
                                  {OPT_HEURISTIC, "the one to check"},
                                  {OPT_END, NULL}},
    .run = run,
};
