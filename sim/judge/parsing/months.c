#include "judge/parsing/months.h"

#include "support/compiler.h"
#include "support/find.h"

#include <stdlib.h>
#include <utf8proc.h>

enum {
    SHORTEST_ABBREVIATION = 3
};

/* A statically linked program has none of the C library's locales, so the names are listed here,
 * in lower case. A language that inflects them has a row for each form. */
static const struct language {
    const char *months;
    const char *weekdays; /* only where a month's name means another month elsewhere */
} languages[] = {
    {"january february march april may june july august september october november december"},
    /* German, also as in Austria and as abbreviated; Dutch, also as abbreviated */
    {"januar februar märz april mai juni juli august september oktober november dezember"},
    {"jänner feber mrz"},
    {"januari februari maart april mei juni juli augustus september oktober november december"},
    {"- - mrt"},
    /* Danish, Norwegian, Swedish, Finnish */
    {"januar februar marts april maj juni juli august september oktober november december"},
    {"januar februar mars april mai juni juli august september oktober november desember"},
    {"januari februari mars april maj juni juli augusti september oktober november december"},
    {"tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta "
     "syyskuuta lokakuuta marraskuuta joulukuuta"},
    /* French, Spanish, Catalan, Portuguese, Italian, Romanian */
    {"janvier février mars avril mai juin juillet août septembre octobre novembre décembre"},
    {"enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"},
    {"gener febrer març abril maig juny juliol agost setembre octubre novembre desembre"},
    {"janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro"},
    {"gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre "
     "dicembre"},
    {"ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie "
     "decembrie"},
    /* Polish, Czech, Croatian */
    {"stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada "
     "grudnia",
     "poniedziałek wtorek środa czwartek piątek sobota niedziela"},
    {"styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad "
     "grudzień",
     "poniedziałek wtorek środa czwartek piątek sobota niedziela"},
    {"ledna února března dubna května června července srpna září října listopadu prosince"},
    {"leden únor březen duben květen červen červenec srpen září říjen listopad prosinec",
     "pondělí úterý středa čtvrtek pátek sobota neděle"},
    {"siječnja veljače ožujka travnja svibnja lipnja srpnja kolovoza rujna listopada studenoga "
     "prosinca",
     "ponedjeljak utorak srijeda četvrtak petak subota nedjelja"},
    {"siječanj veljača ožujak travanj svibanj lipanj srpanj kolovoz rujan listopad studeni "
     "prosinac",
     "ponedjeljak utorak srijeda četvrtak petak subota nedjelja"},
    /* Russian, Ukrainian, Greek */
    {"января февраля марта апреля мая июня июля августа сентября октября ноября декабря"},
    {"январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь"},
    {"січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня"},
    {"ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου "
     "οκτωβρίου νοεμβρίου δεκεμβρίου"},
    /* Hungarian, Turkish, Indonesian */
    {"január február március április május június július augusztus szeptember október november "
     "december"},
    {"ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık"},
    {"januari februari maret april mei juni juli agustus september oktober november desember"},
};

/* In lower case and with its accents composed, for the caller to free. NULL if it is not UTF-8. */
static char *folded(struct text text)
{
    utf8proc_uint8_t *result = NULL;
    utf8proc_map((const utf8proc_uint8_t *)text.data, (utf8proc_ssize_t)text.size, &result,
                 UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
    return (char *)result;
}

static bool has_weekday(const char *date, const struct language *language)
{
    if (!language->weekdays)
        return false;
    for (struct text rest = text_of(language->weekdays); rest.size > 0;) {
        if (text_find(text_of(date), text_split(&rest, ' ')) != NOT_FOUND)
            return true;
    }
    return false;
}

/* The month that is named best, so far. */
struct choice {
    int month; /* 0 if two are named equally well */
    int merit;
};

/* A whole name is better than the start of one, and either is better beside its own weekday. */
static void consider(struct choice *choice, const struct language *language, const char *word,
                     const char *date)
{
    struct text names = text_of(language->months);
    for (int month = 1; names.size > 0; month++) {
        struct text name = text_split(&names, ' ');
        if (!text_starts_with(name, word))
            continue;
        int merit = 1 + 2 * text_is(name, word) + has_weekday(date, language);
        if (merit > choice->merit)
            *choice = (struct choice){month, merit};
        else if (merit == choice->merit && month != choice->month)
            choice->month = 0;
    }
}

int month_find(struct text word, struct text date)
{
    struct choice choice = {0};
    char *plain_word = folded(word), *plain_date = folded(date);
    if (plain_word && plain_date && word.size >= SHORTEST_ABBREVIATION) {
        /* English goes first, so that "Mar" is not in doubt for also starting a Finnish month. */
        consider(&choice, &languages[0], plain_word, plain_date);
        bool is_english = choice.month != 0;
        for (size_t i = 1; !is_english && i < COUNT_OF(languages); i++)
            consider(&choice, &languages[i], plain_word, plain_date);
    }
    free(plain_word);
    free(plain_date);
    return choice.month;
}
