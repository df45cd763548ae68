#include "experiments/hotspot/advice.h"

#include "analysis/classfile/spelling.h"
#include "experiments/command/text.h"
#include "experiments/report/format.h"

static const struct {
    const char *globs, *advice;
} by_callee[] = {
    {"java.lang.String.format* java.util.Formatter.* java.io.Print*.printf java.io.Print*.format",
     "a format is parsed on every call: concatenate, or append to one builder that you reuse"},
    {"java.lang.String.split", "find the fields with indexOf, and cut out only those that you need"},
    {"java.lang.String.matches java.lang.String.replaceAll java.lang.String.replaceFirst "
     "java.util.regex.Pattern.compile java.util.regex.Pattern.matches",
     "compile the pattern once, and keep it in a field"},
    {"java.util.regex.Pattern.matcher", "keep one Matcher for each thread, and reset it"},
    {"java.lang.String.substring java.lang.String.trim java.lang.String.strip java.util.regex.Matcher.group",
     "work with offsets into the text, as regionMatches and Integer.parseInt can"},
    {"java.lang.String.toCharArray", "read the characters with charAt"},
    {"java.lang.StringConcatHelper.* java.lang.StringBuilder.* java.lang.StringBuffer.*",
     "work with the parts without joining them, or reuse one builder and make no string of it"},
    {"java.util.stream.* java.*.stream java.lang.String.chars", "write the stream as a loop"},
    {"java.lang.Integer.valueOf java.lang.Long.valueOf java.lang.Short.valueOf java.lang.Character.valueOf "
     "java.lang.Double.valueOf java.lang.Float.valueOf",
     "keep the value primitive"},
    {"java.util.Optional*.*", "test the condition yourself, and use plain values"},
    {"java.util.ArrayList.add* java.util.ArrayList.<init> java.util.ArrayDeque.* java.util.PriorityQueue.*",
     "clear one collection and reuse it"},
    {"java.lang.Object.clone", "keep one copy in a field, as of an enum's values()"},
};

const char *advice_on_call(const struct log_method *callee)
{
    for (size_t i = 0; i < COUNT_OF(by_callee); i++) {
        struct text_list globs = text_split(by_callee[i].globs, ' ');
        for (size_t g = 0; g < globs.count; g++)
            if (spelling_matches_method(globs.items[g], callee->class_name, callee->name))
                return by_callee[i].advice;
    }
    const char *class = format_simple_name(callee->class_name);
    return strcmp(callee->name, "<init>") == 0
               ? text_format("create one %s and reuse it", class)
               : text_format("it is made inside %s.%s: keep the result, or look for a method that does less or "
                             "works in place",
                             class, callee->name);
}
