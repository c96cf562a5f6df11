#include "analysis/measure/sites.h"

#include "analysis/measure/ranking.h"

#include <inttypes.h>
#include <stdio.h>

bool sites_init(struct sites *sites, const struct program *program)
{
    *sites = (struct sites){program, code_index_of(program)};
    sites->scores = calloc(sites->index.count + (size_t)1, sizeof *sites->scores);
    return sites->scores != NULL;
}

void sites_free(struct sites *sites)
{
    free(sites->scores);
}

void sites_write(const struct sites *sites, struct sheet *sheet, struct name tries,
                 struct name misses)
{
    ranking order = {0};
    for (size_t i = 0; i < sites->index.count; i++) {
        if (sites->scores[i].tries > 0)
            sheet->out.failed |= !VEC_PUSH(&order, (struct ranked){sites->scores[i].misses, i});
    }
    ranking_sort(&order);

    const struct name columns[] = {
        tries, misses, {"address", "Address"}, {"place", "Line"}, {NULL, "Source"}};
    sheet_open_table(sheet, "sites", columns, COUNT_OF(columns));
    for (size_t i = 0; i < order.count && sheet_wants_row(sheet, i); i++) {
        struct score score = sites->scores[order.items[i].index];
        uint32_t address = code_index_address(&sites->index, (uint32_t)order.items[i].index);
        struct span span = span_outermost(program_span_at(sites->program, address));
        char hex[sizeof "0x00000000"];
        snprintf(hex, sizeof hex, "0x%08" PRIx32, address);
        sheet_row(sheet, (struct cell[]){cell_number(score.tries), cell_number(score.misses),
                                         cell_string(hex), cell_place(span), cell_excerpt(span)});
    }
    sheet_close_table(sheet);
    VEC_FREE(&order);
}
