#include "experiment/column_map.h"

#include "cli/numbers.h"

#define NO_FIELD G_MAXUINT

/* Neighbouring columns of the header that come from neighbouring fields, and so are copied at once.
 */
typedef struct {
    guint first, last; /* fields of the row; NO_FIELD for one column that the row lacks */
    FreshColumn fresh; /* FRESH_COLUMNS, unless this is one such column */
} Piece;

struct ColumnMap {
    GPtrArray *header; /* names, which the manifest owns */
    GPtrArray *pieces; /* by schema number, an array of Piece */
    guint most_fields;
    size_t *starts; /* where each field of the row at hand starts, and where one more would */
};

static void add_new_names(GPtrArray *header, char **names) {
    for (; *names; names++)
        if (!g_ptr_array_find_with_equal_func(header, *names, g_str_equal, NULL))
            g_ptr_array_add(header, *names);
}

/* The index of the name in the list, or of the NULL that ends it. */
static guint position_of(const char *const *names, const char *name) {
    guint position = 0;
    while (names[position] && !g_str_equal(names[position], name))
        position++;
    return position;
}

static GArray *map_schema(const GPtrArray *header, const char *const *names) {
    static const char *const fresh_names[FRESH_COLUMNS + 1] = {"set", "solver", "known_cost"};
    GArray *pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    for (guint column = 0; column < header->len; column++) {
        const guint position = position_of(names, header->pdata[column]);
        const guint field = names[position] ? position : NO_FIELD;
        const Piece piece = {field, field,
                             (FreshColumn)position_of(fresh_names, header->pdata[column])};
        Piece *before = column > 0 ? &g_array_index(pieces, Piece, pieces->len - 1) : NULL;
        if (before && before->last != NO_FIELD && before->last + 1 == field &&
            before->fresh == FRESH_COLUMNS && piece.fresh == FRESH_COLUMNS)
            before->last = field;
        else
            g_array_append_val(pieces, piece);
    }
    return pieces;
}

static void free_pieces(void *pieces) {
    g_array_unref(pieces);
}

ColumnMap *column_map_new(const Manifest *manifest, const bool *schema_in_use) {
    const GPtrArray *schemas = manifest->schemas;
    ColumnMap *map = g_new(ColumnMap, 1);
    *map = (ColumnMap){.header = g_ptr_array_new(),
                       .pieces = g_ptr_array_new_with_free_func(free_pieces)};
    add_new_names(map->header, schemas->pdata[manifest->schema_number]);
    for (guint i = 0; i < schemas->len; i++)
        if (schema_in_use[i])
            add_new_names(map->header, schemas->pdata[i]);
    for (guint i = 0; i < schemas->len; i++) {
        g_ptr_array_add(map->pieces, map_schema(map->header, schemas->pdata[i]));
        map->most_fields = MAX(map->most_fields, g_strv_length(schemas->pdata[i]));
    }
    map->starts = g_new0(size_t, map->most_fields + 2);
    return map;
}

void column_map_free(ColumnMap *map) {
    if (!map)
        return;
    g_ptr_array_unref(map->header);
    g_ptr_array_unref(map->pieces);
    g_free(map->starts);
    g_free(map);
}

void column_map_append_header(GString *text, const ColumnMap *map) {
    for (guint column = 0; column < map->header->len; column++)
        g_string_append(g_string_append(text, column > 0 ? "," : ""), map->header->pdata[column]);
    g_string_append_c(text, '\n');
}

/* Splits at the commas outside quotes, and returns the number of fields. */
static guint split_fields(ColumnMap *map, Span row) {
    guint fields = 1;
    bool quoted = false;
    for (size_t i = 0; i < row.bytes && fields < map->most_fields; i++) {
        quoted ^= row.start[i] == '"';
        map->starts[fields] = i + 1;
        fields += row.start[i] == ',' && !quoted;
    }
    map->starts[fields] = row.bytes + 1;
    return fields;
}

static Span fields_of(const ColumnMap *map, const JournalLine *line, guint first, guint last) {
    return (Span){line->row.start + map->starts[first],
                  map->starts[last + 1] - 1 - map->starts[first]};
}

Span column_map_last_id(const ColumnMap *map, const JournalLine *line) {
    return fields_of(map, line, 0, 0);
}

void column_map_append_row(GString *text, ColumnMap *map, const JournalLine *line,
                           const char *const *fresh) {
    const GArray *pieces = map->pieces->pdata[line->schema];
    const guint fields = split_fields(map, line->row);
    for (guint i = 0; i < pieces->len; i++) {
        const Piece *piece = &g_array_index(pieces, Piece, i);
        if (piece->fresh < FRESH_COLUMNS && fresh[piece->fresh])
            append_bytes(text, fresh[piece->fresh], strlen(fresh[piece->fresh]));
        else if (piece->last < fields)
            append_decoded(text, fields_of(map, line, piece->first, piece->last));
        g_string_append_c(text, i + 1 < pieces->len ? ',' : '\n');
    }
}
