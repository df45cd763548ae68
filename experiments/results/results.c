#include "experiments/results/results.h"

#include <errno.h>
#include <limits.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/results/document.h"

/* Paths into a run. A column's name is its path with underscores. */
static const char *const columns[] = {
    "program",
    "escape",
    "gc",
    "max_heap_bytes",
    "heap_multiple",
    "region_bytes",
    "thread_stack_bytes",
    "status",
    "heap.objects",
    "heap.bytes",
    "stack.objects",
    "stack.bytes",
    "stack.peak_bytes",
    "evicted.objects",
    "evicted.bytes",
    "collector.collections",
    "collector.traced_bytes",
    "collector.copied_bytes",
    "collector.pause_ns",
    "collector.max_pause_ns",
    "bytecodes",
    "run_ns",
    "analysis_ns",
    "cpu_ns",
    "times.pause_ns.mean",
    "times.pause_ns.ci95",
    "times.cpu_ns.mean",
    "times.cpu_ns.ci95",
    "times.repeats",
    "metric",
    "arguments",
    "failure",
    "loading.heap.bytes",
    "loading.stack.bytes",
    "extra_heap_bytes",
    "memory_bytes",
    "removed_percent",
    "not_measured",
    "stack.scalar_objects",
    "stack.scalar_bytes",
    "compile_ns",
    "run_cpu_ns",
    "times.run_cpu_ns.mean",
    "times.run_cpu_ns.ci95",
};

/* The value on the line that begins with `key`, in a file of settings. */
static const char *setting_in(const char *path, const char *key)
{
    const char *text = text_read_file(path);
    struct text_list lines = text_split(text != NULL ? text : "", '\n');
    for (size_t i = 0; i < lines.count; i++)
        if (text_starts_with(lines.items[i], key)) {
            const char *value = lines.items[i] + strlen(key);
            value += strspn(value, " \t:=\"");
            return text_prefix(value, strcspn(value, "\""));
        }
    return "unknown";
}

const char *results_jdk_version(const char *jdk_home)
{
    return setting_in(text_format("%s/release", jdk_home), "JAVA_VERSION=");
}

json_t *results_describe_machine(void)
{
    struct utsname system;
    uname(&system);
    json_t *machine = json_object();
    document_set_text(machine, "system", text_format("%s %s %s", system.sysname, system.release, system.machine));
    document_set_text(machine, "processor", setting_in("/proc/cpuinfo", "model name"));
    document_set_count(machine, "cores", (double)sysconf(_SC_NPROCESSORS_ONLN));
    document_set_count(machine, "memory_bytes", (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE));
    return machine;
}

const char *results_date(void)
{
    char date[32];
    strftime(date, sizeof date, "%FT%TZ", gmtime(&(time_t){time(NULL)}));
    return text_format("%s", date);
}

json_t *results_create(const char *jdk_home, struct text_list words)
{
    char folder[PATH_MAX];
    json_t *results = document_keep(json_pack("{ss ss}", "version", ESCAPADE_VERSION, "date", results_date()));
    document_set_text(results, "jdk", results_jdk_version(jdk_home));
    document_set_text(results, "jdk_home", jdk_home);
    json_object_set_new(results, "machine", results_describe_machine());
    document_set_text(results, "command", text_format("escapade %s", text_shell_command(words)));
    document_set_text(results, "folder", getcwd(folder, sizeof folder));
    return results;
}

const char *results_provenance(const json_t *results)
{
    return text_format("Escapade %s, JDK %s, %s, %.0f cores, %s, %s", document_text(results, "version"),
                       document_text(results, "jdk"), document_text(results, "machine.processor"),
                       document_number(results, "machine.cores"), document_text(results, "machine.system"),
                       document_text(results, "date"));
}

/* A spreadsheet would run a cell that begins like a formula, so it gets the apostrophe that marks text. */
static void write_text_cell(FILE *stream, const char *text)
{
    bool is_formula = text[0] != '\0' && strchr("=+-@\t\r", text[0]) != NULL;
    const char *quote = strpbrk(text, ",;\"\r\n\t") != NULL ? "\"" : "";
    fprintf(stream, "%s%s%s%s", quote, is_formula ? "'" : "", text_join(text_split(text, '"'), "\"\""), quote);
}

static void write_cell(FILE *stream, const json_t *run, const char *path)
{
    const json_t *value = document_get(run, path);
    if (json_is_number(value))
        fprintf(stream, "%.15g", json_number_value(value));
    else if (json_is_array(value))
        write_text_cell(stream, text_shell_command(document_words(run, path)));
    else
        write_text_cell(stream, document_text(run, path));
}

static void write_json(const struct output *output, const json_t *value)
{
    if (json_dumpf(value, output->stream, JSON_INDENT(1) | JSON_REAL_PRECISION(10) | JSON_ENCODE_ANY) != 0)
        message_fail("cannot write %s: %s", output->path, strerror(errno));
}

struct results_writer results_begin(struct folder *folder, struct text_list swept)
{
    struct results_writer writer = {.folder = folder, .swept = swept};
    writer.json = output_open(folder_staged(folder, "results.json"));
    writer.csv = output_open(folder_staged(folder, "results.csv"));
    fputs("{\n\"schema\": 1,\n\"runs\": [", writer.json.stream);
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        fprintf(writer.csv.stream, "%s%s", i > 0 ? "," : "", text_replace(columns[i], '.', '_'));
    for (size_t i = 0; i < swept.count; i++) {
        fputc(',', writer.csv.stream);
        write_text_cell(writer.csv.stream, text_format("sweep_%s", swept.items[i] + strspn(swept.items[i], "-")));
    }
    fputc('\n', writer.csv.stream);
    return writer;
}

static void add_to_list(struct results_writer *writer, const json_t *run)
{
    fputs(writer->list_length++ > 0 ? ",\n" : "\n", writer->json.stream);
    write_json(&writer->json, run);
}

void results_add_run(struct results_writer *writer, const json_t *run)
{
    add_to_list(writer, run);
    FILE *csv = writer->csv.stream;
    for (size_t i = 0; i < COUNT_OF(columns); i++) {
        fputs(i > 0 ? "," : "", csv);
        write_cell(csv, run, columns[i]);
    }
    for (size_t i = 0; i < writer->swept.count; i++) {
        const char *value = json_string_value(json_object_get(json_object_get(run, "sweep"), writer->swept.items[i]));
        fputc(',', csv);
        write_text_cell(csv, value != NULL ? value : "");
    }
    fputc('\n', csv);
}

void results_add_oracle_run(struct results_writer *writer, const json_t *run)
{
    if (!writer->has_oracle_runs) {
        fputs("\n],\n\"oracle_runs\": [", writer->json.stream);
        writer->has_oracle_runs = true;
        writer->list_length = 0;
    }
    add_to_list(writer, run);
}

void results_end(struct results_writer *writer, json_t *results)
{
    const char *key;
    json_t *value;
    fputs("\n]", writer->json.stream);
    json_object_foreach (results, key, value) {
        fprintf(writer->json.stream, ",\n\"%s\": ", key);
        write_json(&writer->json, value);
    }
    fputs("\n}\n", writer->json.stream);
    output_close(&writer->json);
    output_close(&writer->csv);
    folder_publish(writer->folder, "results.json");
    folder_publish(writer->folder, "results.csv");
}
