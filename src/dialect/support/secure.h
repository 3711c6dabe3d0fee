/* Microsoft's bounds-checked functions. As there, a buffer that is too small ends the program,
   or fails the read. */
#pragma once
#pragma GCC system_header
#include "strings.h"
#include <stdarg.h>
#include <stdio.h>

#ifndef _TRUNCATE
#define _TRUNCATE ((size_t)-1)
#endif

static inline void _judge_fail(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    __builtin_abort();
}

static inline void _judge_must_fit(size_t length, size_t size) {
    if (length >= size) _judge_fail("Buffer is too small");
}

/* Where scanf_s reads: a stream, or else a string. */
struct _judge_input {
    FILE *stream;
    const char *text;
};

/* One piece of a format, which ends in %n. Gives 1 if it matched, 0 if not, or EOF. */
static inline int _judge_scan_piece(struct _judge_input *input, const char *piece, void *target) {
    int used = -1, result;
    void *first = target ? target : &used;
    if (input->stream) result = fscanf(input->stream, piece, first, &used);
    else result = sscanf(input->text, piece, first, &used);
    if (used < 0) return result == EOF ? EOF : 0;
    if (!input->stream) input->text += used;
    return 1;
}

/* Just past the next conversion that stores a value, or NULL if there is none. Its letter is put
   in `kind`, and `start` is set to just past its percent sign. */
static inline const char *_judge_next_conversion(const char *at, const char **start, char *kind) {
    while ((at = __builtin_strchr(at, '%'))) {
        *start = ++at;
        at += __builtin_strspn(at, "*0123456789hlLjztI");
        *kind = *at;
        if (*at == '[') at = __builtin_strchr(at + (at[1] == '^' ? 3 : 2), ']');
        if (!at || !*at) return NULL;
        at++;
        if (**start != '*' && *kind != '%') return at;
    }
    return NULL;
}

static inline int _judge_has_conversion(const char *format) {
    const char *start;
    char kind;
    return _judge_next_conversion(format, &start, &kind) != NULL;
}

/* A word of any length is read, and then has to fit. */
static inline int _judge_scan_word(struct _judge_input *input, const char *piece, char *target, size_t size) {
    char *word = NULL;
    int result = _judge_scan_piece(input, piece, &word);
    if (result == 1 && __builtin_strlen(word) >= size) result = target[0] = 0;
    if (result == 1) __builtin_strcpy(target, word);
    __builtin_free(word);
    return result;
}

/* Beginners often leave a size out, which the number of `arguments` shows. At home that works if it
   is the last. Otherwise the next pointer is taken for it. */
static inline int _judge_scan(FILE *stream, const char *text, int arguments, const char *format, ...) {
    struct _judge_input input = {stream, text};
    char *piece = (char *)__builtin_alloca(__builtin_strlen(format) + 4);
    const char *start, *end = format;
    int stored = 0, result = 1, spare_arguments = arguments - 1;
    char kind;
    va_list rest;
    while ((end = _judge_next_conversion(end, &start, &kind))) spare_arguments--;
    va_start(rest, format);
    while (result == 1 && (end = _judge_next_conversion(format, &start, &kind))) {
        void *target = va_arg(rest, void *);
        int is_word = kind == 's' || kind == '[';
        size_t size = _TRUNCATE;
        if (is_word || kind == 'c') {
            if (spare_arguments-- > 0) size = va_arg(rest, unsigned);
            else if (_judge_has_conversion(end)) _judge_fail("scanf_s needs a size after each %s and %c");
        }
        if (is_word) {
            start += __builtin_strspn(start, "0123456789");
            sprintf(piece, "%.*sm%.*s%%n", (int)(start - format), format, (int)(end - start), start);
            result = _judge_scan_word(&input, piece, (char *)target, size);
        } else {
            sprintf(piece, "%.*s%%n", (int)(end - format), format);
            result = _judge_scan_piece(&input, piece, target);
        }
        stored += result == 1 && kind != 'n';
        format = end;
    }
    va_end(rest);
    if (result == 1 && *format) {
        sprintf(piece, "%s%%n", format);
        _judge_scan_piece(&input, piece, NULL);
    }
    return result == EOF && !stored ? EOF : stored;
}

#define _judge_count(...)                                                                          \
    _judge_33rd(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,   \
                15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define _judge_33rd(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,  \
                    A, B, C, D, E, F, count, ...) count
#define _judge_fscanf_s(stream, ...) _judge_scan(stream, NULL, _judge_count(__VA_ARGS__), __VA_ARGS__)
#define _judge_sscanf_s(text, ...) _judge_scan(NULL, text, _judge_count(__VA_ARGS__), __VA_ARGS__)
#define _judge_scanf_s(...) _judge_fscanf_s(stdin, __VA_ARGS__)

#define _judge_printf_s printf
#define _judge_fprintf_s fprintf
#define _judge_snprintf_s(text, size, most, ...) \
    snprintf(text, (size_t)(most) < (size_t)(size) ? (size_t)(most) + 1 : (size_t)(size), __VA_ARGS__)
#define _judge_fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define _judge_freopen_s(file, name, mode, stream) (!(*(file) = freopen(name, mode, stream)))
#define _judge_localtime_s(parts, time) (!localtime_r(time, parts))
#define _judge_strtok_s strtok_r
#define _judge_strnlen_s strnlen

static inline int _judge_sprintf_s(char *text, size_t size, const char *format, ...) {
    int length;
    va_list rest;
    va_start(rest, format);
    length = vsnprintf(text, size, format, rest);
    va_end(rest);
    _judge_must_fit(length, size);
    return length;
}

static inline char *_judge_gets_s(char *line, size_t size) {
    size_t length = 0;
    int letter;
    while ((letter = getchar()) != EOF && letter != '\n') {
        _judge_must_fit(length + 1, size);
        line[length++] = (char)letter;
    }
    line[length] = 0;
    return letter == EOF && !length ? NULL : line;
}

static inline int _judge_strncpy_s(char *to, size_t size, const char *from, size_t most) {
    size_t length = 0;
    if (most == _TRUNCATE) most = size - 1;
    while (length < most && from[length]) length++;
    _judge_must_fit(length, size);
    __builtin_memmove(to, from, length);
    to[length] = 0;
    return 0;
}

static inline int _judge_strncat_s(char *to, size_t size, const char *from, size_t most) {
    size_t held = __builtin_strlen(to);
    _judge_must_fit(held, size);
    return _judge_strncpy_s(to + held, size - held, from, most);
}

static inline int _judge_strcpy_s(char *to, size_t size, const char *from) {
    return _judge_strncpy_s(to, size, from, __builtin_strlen(from));
}

static inline int _judge_strcat_s(char *to, size_t size, const char *from) {
    return _judge_strncat_s(to, size, from, __builtin_strlen(from));
}

static inline int _judge_memmove_s(void *to, size_t size, const void *from, size_t count) {
    _judge_must_fit(count, size + 1);
    __builtin_memmove(to, from, count);
    return 0;
}
#define _judge_memcpy_s _judge_memmove_s

static inline int _judge_itoa_s(int value, char *text, size_t size, int radix) {
    char digits[sizeof value * 8 + 2];
    return _judge_strcpy_s(text, size, _judge_itoa(value, digits, radix));
}

static inline int _judge_strlwr_s(char *text, size_t size) {
    _judge_must_fit(__builtin_strlen(_judge_strlwr(text)), size);
    return 0;
}

static inline int _judge_strupr_s(char *text, size_t size) {
    _judge_must_fit(__builtin_strlen(_judge_strupr(text)), size);
    return 0;
}

/* In C++, the size of an array need not be given. */
#if __cplusplus >= 201103L
#define _judge_takes_an_array(name)                                                         \
    template <size_t size, class... Rest>                                                   \
    auto name(char(&text)[size], Rest... rest) -> decltype(name(&*text, size, rest...)) {   \
        return name(&*text, size, rest...);                                                 \
    }
_judge_takes_an_array(_judge_gets_s)
_judge_takes_an_array(_judge_sprintf_s)
_judge_takes_an_array(_judge_strcpy_s)
_judge_takes_an_array(_judge_strcat_s)
_judge_takes_an_array(_judge_strncpy_s)
_judge_takes_an_array(_judge_strncat_s)
_judge_takes_an_array(_judge_strlwr_s)
_judge_takes_an_array(_judge_strupr_s)

template <size_t size> int _judge_itoa_s(int value, char (&text)[size], int radix) {
    return _judge_itoa_s(value, text, size, radix);
}
#endif
