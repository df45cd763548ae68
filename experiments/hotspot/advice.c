#include "experiments/hotspot/advice.h"

#include "analysis/classfile/spelling.h"
#include "experiments/command/text.h"
#include "experiments/report/format.h"

static const struct remedy {
    const char *globs, *advice;
    enum { SAVES_ITS_OWN, SAVES_ARGUMENTS_TOO } saves;
} remedies[] = {
    {"java.lang.String.format* java.util.Formatter.* java.io.Print*.printf java.io.Print*.format",
     "a format is parsed on every call: concatenate, or append to one builder that you reuse", SAVES_ARGUMENTS_TOO},
    {"java.lang.String.split", "find the fields with indexOf, and cut out only those that you need", SAVES_ITS_OWN},
    {"java.lang.String.matches java.lang.String.replaceAll java.lang.String.replaceFirst "
     "java.util.regex.Pattern.compile java.util.regex.Pattern.matches",
     "compile the pattern once, and keep it in a field", SAVES_ITS_OWN},
    {"java.util.regex.Pattern.matcher", "keep one Matcher for each thread, and reset it", SAVES_ITS_OWN},
    {"java.lang.String.substring java.lang.String.trim java.lang.String.strip java.util.regex.Matcher.group",
     "work with offsets into the text, as regionMatches and Integer.parseInt can", SAVES_ITS_OWN},
    {"java.lang.String.toCharArray", "read the characters with charAt", SAVES_ITS_OWN},
    {"java.lang.StringConcatHelper.* java.lang.StringBuilder.* java.lang.StringBuffer.*",
     "work with the parts without joining them, or reuse one builder and make no string of it", SAVES_ARGUMENTS_TOO},
    {"java.util.stream.* java.*.stream java.lang.String.chars", "write the stream as a loop", SAVES_ARGUMENTS_TOO},
    {"java.lang.Integer.valueOf java.lang.Long.valueOf java.lang.Short.valueOf java.lang.Character.valueOf "
     "java.lang.Double.valueOf java.lang.Float.valueOf",
     "keep the value primitive", SAVES_ITS_OWN},
    {"java.util.Optional*.*", "test the condition yourself, and use plain values", SAVES_ARGUMENTS_TOO},
    {"java.util.ArrayList.add* java.util.ArrayList.<init> java.util.ArrayDeque.* java.util.PriorityQueue.*",
     "clear one collection and reuse it", SAVES_ITS_OWN},
    {"java.lang.Object.clone", "keep one copy in a field, as of an enum's values()", SAVES_ITS_OWN},
};

static const struct remedy *find_remedy(const struct log_method *method)
{
    for (const struct remedy *remedy = remedies; remedy < remedies + COUNT_OF(remedies); remedy++) {
        struct text_list globs = text_split(remedy->globs, ' ');
        for (size_t i = 0; i < globs.count; i++)
            if (spelling_matches_method(globs.items[i], method->class_name, method->name))
                return remedy;
    }
    return NULL;
}

const char *advice_on_call(const struct log_method *callee)
{
    const struct remedy *remedy = find_remedy(callee);
    const char *class = format_simple_name(callee->class_name);
    if (remedy != NULL)
        return remedy->advice;
    if (strcmp(callee->name, "<init>") == 0)
        return text_format("create one %s and reuse it", class);
    return text_format("call %s.%s less often, or look for a method that does less or works in place", class,
                       callee->name);
}

const char *advice_on_argument(const struct log_method *culprit)
{
    const struct remedy *remedy = find_remedy(culprit);
    return remedy != NULL && remedy->saves == SAVES_ARGUMENTS_TOO
               ? remedy->advice
               : "that code is the library's: reuse one object, or do this work without the library, with plain values";
}
