/* The string functions of Microsoft's and MinGW's libraries. It includes no header, so that it
   takes no name from the program. */
#pragma once
#pragma GCC system_header

static inline char *_judge_strrev(char *text) {
    char *left = text, *right = text + __builtin_strlen(text);
    while (left + 1 < right) {
        char kept = *left;
        *left++ = *--right;
        *right = kept;
    }
    return text;
}

static inline char *_judge_ui64toa(unsigned long long value, char *text, int radix) {
    char *end = text;
    if (radix < 2 || radix > 36) __builtin_abort();
    do {
        *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[value % radix];
        value /= radix;
    } while (value);
    *end = 0;
    return _judge_strrev(text);
}

/* Only a decimal number has a sign. Other bases show the bits. */
static inline char *_judge_i64toa(long long value, char *text, int radix) {
    if (value >= 0 || radix != 10) return _judge_ui64toa(value, text, radix);
    text[0] = '-';
    _judge_ui64toa(0ULL - value, text + 1, radix);
    return text;
}

static inline char *_judge_itoa(int value, char *text, int radix) {
    if (radix == 10) return _judge_i64toa(value, text, radix);
    return _judge_ui64toa((unsigned)value, text, radix);
}

#define _judge_ltoa _judge_itoa
#define _judge_lltoa _judge_i64toa
#define _judge_ultoa(value, text, radix) _judge_ui64toa((unsigned)(value), text, radix)

static inline long long _judge_atoi64(const char *text) {
    long long value = 0;
    __builtin_sscanf(text, "%lld", &value);
    return value;
}

static inline char *_judge_strlwr(char *text) {
    char *at;
    for (at = text; *at; at++)
        if (*at >= 'A' && *at <= 'Z') *at += 'a' - 'A';
    return text;
}

static inline char *_judge_strupr(char *text) {
    char *at;
    for (at = text; *at; at++)
        if (*at >= 'a' && *at <= 'z') *at -= 'a' - 'A';
    return text;
}

static inline char *_judge_strset(char *text, int letter) {
    return (char *)__builtin_memset(text, letter, __builtin_strlen(text));
}

#define _judge_stricmp __builtin_strcasecmp
#define _judge_strcmpi __builtin_strcasecmp
#define _judge_strnicmp __builtin_strncasecmp
