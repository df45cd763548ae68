#include "experiments/command/data.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "experiments/command/message.h"
#include "experiments/command/process.h"

const char *data_installed_path(const char *name)
{
    const char *folder = text_folder(process_own_path());
    const char *built = text_format("%s/%s", folder, name);
    const char *installed = text_format("%s/%s", text_folder(folder), name);
    if (access(built, F_OK) == 0)
        return built;
    if (access(installed, F_OK) != 0)
        message_fail("the installation is incomplete: %s is missing", installed);
    return installed;
}

const char *data_path(const char *name)
{
    return data_installed_path(text_format("share/escapade/%s", name));
}

const char *data_text(const char *name)
{
    const char *path = data_path(name), *text = text_read_file(path);
    if (text == NULL)
        message_fail("cannot read %s: %s", path, strerror(errno));
    return text;
}
