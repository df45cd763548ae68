#include "experiments/experiment/argument_files.h"

#include <string.h>
#include <sys/stat.h>

#include "experiments/results/checksum.h"
#include "experiments/results/document.h"

struct argument_files argument_files_find(const char *folder, struct text_list arguments)
{
    struct argument_files files = {POOL_NEW(text_pool(), struct argument_file, arguments.count + 1), 0};
    for (size_t i = 0; i < arguments.count; i++) {
        struct stat status;
        const char *path = text_path_in(folder, arguments.items[i]);
        const char *checksum = stat(path, &status) == 0 ? checksum_of_file(path) : NULL;
        if (checksum != NULL)
            files.items[files.count++] = (struct argument_file){arguments.items[i], path, checksum, status.st_mtim};
    }
    return files;
}

void argument_files_record(struct argument_files files, json_t *run)
{
    json_t *inputs = json_object();
    for (const struct argument_file *file = files.items; file < files.items + files.count; file++) {
        struct stat status;
        if (stat(file->path, &status) == 0 && status.st_mtim.tv_sec == file->modified.tv_sec &&
            status.st_mtim.tv_nsec == file->modified.tv_nsec)
            document_set_text(inputs, file->argument, file->checksum);
    }
    json_object_set_new(run, "inputs", inputs);
}

bool argument_files_have_changed(struct argument_files files, const json_t *run)
{
    for (const struct argument_file *file = files.items; file < files.items + files.count; file++) {
        const char *before = json_string_value(json_object_get(json_object_get(run, "inputs"), file->argument));
        if (before != NULL && strcmp(before, file->checksum) != 0)
            return true;
    }
    return false;
}
