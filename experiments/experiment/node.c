#include "experiments/experiment/node.h"

#include <errno.h>
#include <string.h>

#include "experiments/command/message.h"
#include "experiments/command/options.h"
#include "experiments/results/document.h"

static const char separators[] = " \t\r\n,:";

struct node node_load(const char *file)
{
    const char *text = text_read_file(file);
    if (text == NULL)
        message_fail("cannot read %s: %s", file, strerror(errno));
    return (struct node){document_parse(text, file), file, text, text + strspn(text, separators), ""};
}

const char *node_place(struct node node)
{
    int line = 1, column = 1;
    for (const char *at = node.text; at < node.at; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return text_format("%s:%d:%d%s%s", node.file, line, column, node.path[0] != '\0' ? ": " : "", node.path);
}

void node_fail(struct node node, const char *problem)
{
    message_fail("%s: %s", node_place(node), problem);
}

/* Where the container's part number `index` starts. An object's parts are its keys and values in turn. */
static const char *find_part(struct node container, size_t index)
{
    const char *at = container.at + 1;
    for (at += strspn(at, separators); index > 0; index--) {
        json_error_t read;
        json_decref(json_loads(at, JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &read));
        at += read.position;
        at += strspn(at, separators);
    }
    return at;
}

void node_require_keys(struct node object, const char *keys)
{
    if (!json_is_object(object.value))
        node_fail(object, "expected an object");
    const char *key;
    json_t *value;
    size_t index = 0;
    json_object_foreach (object.value, key, value) {
        if (options_find_choice(keys, key) < 0) {
            object.at = find_part(object, 2 * index);
            node_fail(object,
                      text_format("unknown key \"%s\"; the keys are %s", key, text_join(text_split(keys, '|'), ", ")));
        }
        index++;
    }
}

struct node node_member(struct node object, const char *key)
{
    struct node member = object;
    member.value = json_object_get(object.value, key);
    member.path = text_format("%s%s%s", object.path, object.path[0] != '\0' ? "." : "", key);
    const char *other;
    json_t *value;
    size_t index = 0;
    json_object_foreach (object.value, other, value) {
        if (strcmp(other, key) == 0)
            member.at = find_part(object, 2 * index + 1);
        index++;
    }
    return member;
}

size_t node_count(struct node list)
{
    return json_is_array(list.value) ? json_array_size(list.value) : list.value != NULL;
}

struct node node_item(struct node list, size_t index)
{
    if (!json_is_array(list.value))
        return list;
    return (struct node){json_array_get(list.value, index), list.file, list.text, find_part(list, index),
                         text_format("%s[%zu]", list.path, index)};
}

const char *node_text(struct node node, const char *absent)
{
    if (node.value != NULL && !json_is_string(node.value))
        node_fail(node, "expected a string");
    return node.value != NULL ? json_string_value(node.value) : absent;
}

bool node_flag(struct node node)
{
    if (node.value != NULL && !json_is_boolean(node.value))
        node_fail(node, "expected true or false");
    return json_is_true(node.value);
}

unsigned node_whole_number(struct node node, unsigned least, unsigned most, unsigned absent)
{
    if (node.value == NULL)
        return absent;
    json_int_t number = json_integer_value(node.value);
    if (!json_is_integer(node.value) || number < least || number > most)
        node_fail(node, text_format("expected a whole number from %u to %u", least, most));
    return (unsigned)number;
}

struct text_list node_words(struct node list)
{
    struct text_list words = {0};
    for (size_t i = 0; i < node_count(list); i++) {
        struct node item = node_item(list, i);
        text_add(&words, json_is_integer(item.value) ? text_format("%lld", json_integer_value(item.value))
                                                     : node_text(item, ""));
    }
    return words;
}
