/* The total is counted exactly, so the samples only have to divide it. */
#include "experiments/hotspot/attribution.h"

#include <math.h>

#include "analysis/classfile/descriptor.h"
#include "experiments/hotspot/driver.h"
#include "experiments/report/format.h"
#include "experiments/results/document.h"
#include "experiments/results/lines.h"

enum {
    EXPLAINED_SITES = 200,
    EXPLAINED_STACKS = 12,  /* of a site */
    UNSEEN_INTERVALS = 8,   /* so few bytes may well have no sample */
    RESOLVED_INTERVALS = 3, /* so many have one in 95% of runs */
};

static const double STANDARD_ERRORS = 1.96; /* 95% of estimates are this near */
static const double TOLERATED_DIFFERENCE = 0.1;

struct attribution {
    struct evidence *evidence;
    const struct expectation *expectation;
    json_t *lines;          /* by class, method and line */
    double bytes, variance; /* of the program's samples */
    double driver_bytes;
    double scale; /* from sampled bytes to those of a call */
};

static json_t *copy_location(const json_t *place)
{
    static const char *const keys[] = {"class", "method", "descriptor", "bci", "line", "source_file"};
    json_t *location = json_pack("{ss ss si}", "class", LINES_NO_CLASS, "method", "<start>", "line", 0);
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (json_object_get(place, keys[i]) != NULL)
            json_object_set(location, keys[i], json_object_get(place, keys[i]));
    return location;
}

/* A line or a site has its "samples" until it is finished. */
static json_t *require_group(json_t *groups, const char *key, const json_t *place)
{
    if (json_object_get(groups, key) == NULL) {
        json_object_set_new(groups, key, copy_location(place));
        json_object_set_new(json_object_get(groups, key), "samples", json_array());
    }
    return json_object_get(groups, key);
}

static json_t *require_line(struct attribution *attribution, const json_t *place)
{
    const char *class = place != NULL ? document_text(place, "class") : LINES_NO_CLASS;
    const char *method = place != NULL ? document_text(place, "method") : "<start>";
    json_t *line = require_group(attribution->lines,
                                 text_format("%s.%s:%.0f", class, method, document_number(place, "line")), place);
    if (json_object_get(line, "sites") == NULL)
        json_object_set_new(line, "sites", json_object());
    return line;
}

/* The innermost of a stack's places that has the mark, or NULL. */
static const json_t *innermost(const json_t *places, const json_t *stack, const char *mark)
{
    size_t index;
    json_t *frame;
    json_array_foreach (json_object_get(stack, "frames"), index, frame) {
        const json_t *place = json_array_get(places, (size_t)json_integer_value(frame));
        if (json_is_true(json_object_get(place, mark)))
            return place;
    }
    return NULL;
}

static void mark_place(const struct evidence *evidence, json_t *place)
{
    const char *class = document_text(place, "class");
    bool is_visible = !evidence_is_plumbing(place);
    json_object_set_new(place, "visible", json_boolean(is_visible));
    json_object_set_new(place, "outside_jdk",
                        json_boolean(is_visible && !bytecode_is_library(evidence->bytecode, class)));
    json_object_set_new(place, "users",
                        json_boolean(is_visible && evidence_is_users(evidence, class, document_text(place, "method"))));
}

static void sort_samples(struct attribution *attribution, const json_t *samples)
{
    json_t *places = json_object_get(samples, "places"), *place, *stack;
    size_t index;
    json_array_foreach (places, index, place)
        mark_place(attribution->evidence, place);
    json_array_foreach (json_object_get(samples, "stacks"), index, stack) {
        if (driver_has_class(document_text(innermost(places, stack, "outside_jdk"), "class"))) {
            attribution->driver_bytes += document_number(stack, "bytes");
            continue;
        }
        json_t *line = require_line(attribution, innermost(places, stack, "users"));
        const json_t *at = innermost(places, stack, "visible");
        const char *name = document_text(stack, "type"), *address = strstr(name, ".0x"); /* of a hidden class */
        const char *type =
            class_source_name(text_pool(), address != NULL ? text_prefix(name, (size_t)(address - name)) : name);
        json_t *site =
            require_group(json_object_get(line, "sites"), text_format("%s%s", document_site_key(at), type), at);
        document_set_text(site, "type", type);
        json_array_append(json_object_get(line, "samples"), stack);
        json_array_append(json_object_get(site, "samples"), stack);
        attribution->bytes += document_number(stack, "bytes");
        attribution->variance += document_number(stack, "variance");
    }
}

static double sum_of(const json_t *items, const char *path)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(items); i++)
        sum += document_number(json_array_get(items, i), path);
    return sum;
}

/* The error is that of the group's share of all samples. */
static void estimate(const struct attribution *attribution, json_t *group)
{
    const json_t *samples = json_object_get(group, "samples");
    double bytes = sum_of(samples, "bytes"), variance = sum_of(samples, "variance");
    double share = bytes > 0 ? bytes / attribution->bytes : 0,
           other_variance = fmax(0, attribution->variance - variance);
    double error = sqrt(variance * (1 - share) * (1 - share) + other_variance * share * share);
    json_object_set_new(group, "heap",
                        json_pack("{sI sI}", "objects",
                                  (json_int_t)round(sum_of(samples, "objects") * attribution->scale), "bytes",
                                  (json_int_t)round(bytes * attribution->scale)));
    document_set_count(group, "error_bytes", round(STANDARD_ERRORS * error * attribution->scale));
}

/* The classes of lambdas are numbered differently in the two machines. */
static bool is_same_type(const char *a, const char *b)
{
    const char *lambda = strstr(a, "$$Lambda");
    return lambda != NULL ? strncmp(a, b, (size_t)(lambda - a) + strlen("$$Lambda")) == 0 : strcmp(a, b) == 0;
}

/* Of a row's objects of one type, or of all if `type` is NULL. */
static double row_bytes(const json_t *row, const char *type, const char *count)
{
    double bytes = 0;
    const char *key;
    json_t *part;
    json_object_foreach (json_object_get(row, "parts"), key, part)
        if (type == NULL || is_same_type(type, document_text(part, "site.type")))
            bytes += document_number(part, count);
    return bytes;
}

/* A loop in main frees objects that the oracle gives to main, so what a mode achieved counts too. */
static double share_that_stays(const struct expectation *expectation, const char *key, const char *type)
{
    double share = 0;
    for (size_t i = 0; i < json_array_size(expectation->rows_by_run); i++) {
        const json_t *row = json_object_get(json_array_get(expectation->rows_by_run, i), key);
        double bytes = row_bytes(row, type, "bytes");
        if (bytes > 0)
            share = fmax(share, fmax(row_bytes(row, type, "stack"), row_bytes(row, type, "possible")) / bytes);
    }
    return share;
}

/* HotSpot's bytes beyond those that escape. The two machines may allocate a type at different sites. */
static void add_avoidable_bytes(const struct expectation *expectation, json_t *line, json_t *site)
{
    const char *key = lines_row_key(line), *type = document_text(site, "type");
    double theirs = 0, bytes = document_number(site, "heap.bytes");
    size_t index;
    json_t *other;
    json_array_foreach (json_object_get(line, "sites"), index, other)
        theirs += is_same_type(type, document_text(other, "type")) ? document_number(other, "heap.bytes") : 0;
    double ours = row_bytes(json_object_get(expectation->warm_rows, key), type, "bytes");
    double stays = lines_is_users_row(key) ? share_that_stays(expectation, key, ours > 0 ? type : NULL) : 0;
    double avoidable = theirs > 0 ? round(bytes * fmin(stays, 1 - ours * (1 - stays) / theirs)) : 0;
    document_set_count(site, "avoidable_bytes", avoidable > document_number(site, "error_bytes") ? avoidable : 0);
    document_add(line, "avoidable_bytes", document_number(site, "avoidable_bytes"));
}

/* The one behind most of the site's bytes. */
static json_t *main_obstacle(struct evidence *evidence, const json_t *site)
{
    json_t *stacks = document_sorted(json_object_get(site, "samples"), "bytes"), *tally = document_keep(json_object());
    for (size_t i = 0; i < json_array_size(stacks) && i < EXPLAINED_STACKS; i++) {
        struct obstacle obstacle = obstacle_find(evidence, json_array_get(stacks, i));
        if (json_object_get(tally, obstacle.kind) == NULL) {
            json_t *described = json_pack("{ss}", "kind", obstacle.kind);
            document_set_text(described, "text", obstacle.text);
            if (obstacle.advice != NULL)
                document_set_text(described, "advice", obstacle.advice);
            json_object_set_new(tally, obstacle.kind, json_pack("{so}", "obstacle", described));
        }
        document_add(json_object_get(tally, obstacle.kind), "bytes",
                     document_number(json_array_get(stacks, i), "bytes"));
    }
    return json_object_get(json_array_get(document_sorted(tally, "bytes"), 0), "obstacle");
}

static void explain_largest(struct evidence *evidence, const json_t *lines)
{
    json_t *sites = document_keep(json_array()), *line;
    size_t index;
    json_array_foreach (lines, index, line)
        json_array_extend(sites, json_object_get(line, "sites"));
    sites = document_sorted(sites, "avoidable_bytes");
    for (size_t i = 0; i < json_array_size(sites); i++) {
        json_t *site = json_array_get(sites, i);
        if (i < EXPLAINED_SITES && document_number(site, "avoidable_bytes") > 0)
            json_object_set(site, "obstacle", main_obstacle(evidence, site));
        json_object_del(site, "samples");
    }
    json_array_foreach (lines, index, line) {
        const json_t *largest = json_array_get(document_sorted(json_object_get(line, "sites"), "avoidable_bytes"), 0);
        if (json_object_get(largest, "obstacle") != NULL)
            json_object_set(line, "obstacle", json_object_get(largest, "obstacle"));
    }
}

static void finish_line(const struct attribution *attribution, json_t *line)
{
    const char *key;
    json_t *site;
    size_t index;
    estimate(attribution, line);
    json_object_del(line, "samples");
    json_object_set_new(line, "stack", json_pack("{si si}", "objects", 0, "bytes", 0));
    document_set_count(line, "avoidable_bytes", 0);
    json_object_foreach (json_object_get(line, "sites"), key, site)
        estimate(attribution, site);
    json_object_set(line, "sites", document_sorted(json_object_get(line, "sites"), "heap.bytes"));
    json_array_foreach (json_object_get(line, "sites"), index, site)
        add_avoidable_bytes(attribution->expectation, line, site);
}

void attribution_add_lines(json_t *run, const json_t *samples, struct evidence *evidence,
                           const struct expectation *expectation)
{
    struct attribution attribution = {evidence, expectation, .lines = document_keep(json_object())};
    sort_samples(&attribution, samples);
    double calls = document_number(run, "sampled_calls"), counted = document_number(run, "heap.bytes");
    double all_bytes = attribution.bytes + attribution.driver_bytes;
    double sampled = all_bytes / calls, error = STANDARD_ERRORS * sqrt(attribution.variance) / calls;
    double unseen = UNSEEN_INTERVALS * document_number(run, "interval_bytes") / calls;
    document_set_count(run, "sampled_bytes", round(attribution.bytes / calls));
    document_set_count(run, "resolution_bytes",
                       ceil(RESOLVED_INTERVALS * document_number(run, "interval_bytes") / calls));
    if (fabs(sampled - counted) > TOLERATED_DIFFERENCE * counted + error + unseen + 1) {
        document_set_text(run, "not_measured",
                          text_format("its samples come to %s a call, but it counted %s", format_bytes(sampled),
                                      format_bytes(counted)));
        return;
    }
    attribution.scale = all_bytes > 0 ? counted / all_bytes : 0;
    document_set_count(json_object_get(run, "heap"), "bytes",
                       round(counted - attribution.driver_bytes * attribution.scale));
    const char *key;
    json_t *row, *line;
    json_object_foreach (expectation->warm_rows, key, row)
        if (lines_is_users_row(key) && !driver_has_class(document_text(row, "at.class")))
            document_set_count(require_line(&attribution, json_object_get(row, "at")), "escapade_bytes",
                               document_number(row, "bytes"));
    if (all_bytes == 0)
        require_line(&attribution, NULL);
    json_object_foreach (attribution.lines, key, line)
        finish_line(&attribution, line);
    if (all_bytes == 0)
        document_set_count(json_object_get(require_line(&attribution, NULL), "heap"), "bytes", counted);
    json_t *lines = document_sorted(document_sorted(attribution.lines, "heap.bytes"), "avoidable_bytes");
    explain_largest(evidence, lines);
    json_object_set(run, "lines", lines);
}
