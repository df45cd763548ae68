/* The files hold a class's constants and bytecode, and nothing else that is true of it. */
#include <limits.h>
#include <stdio.h>

#include "analysis/classfile/classfile.h"
#include "experiments/hotspot/sampler/sampler.h"

enum { VERSION = 55, AMPLE_STACK = 256, CODE_OVERHEAD_BYTES = 12 };

/* The constants that follow the class's own. Each method then has two more. */
enum { THIS_NAME, THIS_CLASS, SUPER_NAME, SUPER_CLASS, CODE_NAME, FIRST_METHOD_NAME };

static void put_u2(FILE *file, unsigned value)
{
    fputc((int)(value >> 8 & 0xff), file);
    fputc((int)(value & 0xff), file);
}

static void put_u4(FILE *file, unsigned value)
{
    put_u2(file, value >> 16);
    put_u2(file, value);
}

static void put_text(FILE *file, const char *text)
{
    fputc(CONSTANT_UTF8, file);
    put_u2(file, (unsigned)strlen(text));
    fputs(text, file);
}

static void put_class(FILE *file, const char *name, unsigned name_index)
{
    put_text(file, name);
    fputc(CONSTANT_CLASS, file);
    put_u2(file, name_index);
}

static void put_method(jvmtiEnv *jvmti, FILE *file, jmethodID method, unsigned name_index, unsigned code_index)
{
    jint access = 0, max_locals = 0, length = 0;
    unsigned char *code = NULL;
    (*jvmti)->GetMethodModifiers(jvmti, method, &access);
    (*jvmti)->GetMaxLocals(jvmti, method, &max_locals);
    (*jvmti)->GetBytecodes(jvmti, method, &length, &code);
    put_u2(file, (unsigned)access);
    put_u2(file, name_index);
    put_u2(file, name_index + 1);
    put_u2(file, length > 0);
    if (length <= 0)
        return;
    put_u2(file, code_index);
    put_u4(file, CODE_OVERHEAD_BYTES + (unsigned)length);
    put_u2(file, AMPLE_STACK);
    put_u2(file, (unsigned)max_locals);
    put_u4(file, (unsigned)length);
    fwrite(code, 1, (size_t)length, file);
    put_u4(file, 0); /* handlers and attributes */
}

static void write_class(jvmtiEnv *jvmti, jclass class, const char *path)
{
    jint constant_count, pool_bytes, method_count;
    unsigned char *pool;
    jmethodID *methods;
    if ((*jvmti)->GetConstantPool(jvmti, class, &constant_count, &pool_bytes, &pool) != JVMTI_ERROR_NONE ||
        (*jvmti)->GetClassMethods(jvmti, class, &method_count, &methods) != JVMTI_ERROR_NONE)
        return;
    FILE *file = fopen(path, "we");
    if (file == NULL)
        return;
    unsigned added = (unsigned)constant_count, count = (unsigned)method_count;
    put_u4(file, 0xcafebabe);
    put_u4(file, VERSION);
    put_u2(file, added + FIRST_METHOD_NAME + 2 * count);
    fwrite(pool, 1, (size_t)pool_bytes, file);
    put_class(file, "Hidden", added + THIS_NAME);
    put_class(file, "java/lang/Object", added + SUPER_NAME);
    put_text(file, "Code");
    for (unsigned i = 0; i < count; i++) {
        char *name = "", *descriptor = "";
        (*jvmti)->GetMethodName(jvmti, methods[i], &name, &descriptor, NULL);
        put_text(file, name);
        put_text(file, descriptor);
    }
    put_u2(file, ACC_SUPER);
    put_u2(file, added + THIS_CLASS);
    put_u2(file, added + SUPER_CLASS);
    put_u4(file, 0); /* interfaces and fields */
    put_u2(file, count);
    for (unsigned i = 0; i < count; i++)
        put_method(jvmti, file, methods[i], added + FIRST_METHOD_NAME + 2 * i, added + CODE_NAME);
    put_u2(file, 0); /* attributes */
    fclose(file);
}

void hidden_classes_write(jvmtiEnv *jvmti, const char *folder)
{
    jint count = 0;
    jclass *classes;
    (*jvmti)->GetLoadedClasses(jvmti, &count, &classes);
    for (jint i = 0; i < count; i++) {
        char *signature, path[PATH_MAX];
        if ((*jvmti)->GetClassSignature(jvmti, classes[i], &signature, NULL) == JVMTI_ERROR_NONE &&
            signature[0] == 'L' && signature_is_hidden(signature) &&
            snprintf(path, sizeof path, "%s/%s.class", folder, signature_to_name(signature)) < PATH_MAX)
            write_class(jvmti, classes[i], path);
    }
}
