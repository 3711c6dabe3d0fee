/* Comes before every file of a program whose memory is checked. LeakSanitizer must trace its own
   process, which the sandbox forbids, so leaks are found by keeping a table of live blocks.
   No header is included, since a program may set feature macros before its own. Every definition
   is weak, so that all files share one. */
#pragma GCC system_header
#ifndef _JUDGE_SHARED /* a Makefile with `CC = $(CXX)` includes it twice */

#ifdef __cplusplus
extern "C" {
#else
/* The plain build knows these without their header. This one would cut their result to an int. */
void *malloc(__SIZE_TYPE__);
void *calloc(__SIZE_TYPE__, __SIZE_TYPE__);
#endif

#define _JUDGE_SHARED __attribute__((weak, no_sanitize_address))
#define _JUDGE_SLOTS (1UL << 20)
#define _JUDGE_PROBES 16
#define _JUDGE_FRAMES 16
#define _JUDGE_MOST_LEAKS 8
#define _JUDGE_MOST_STREAMS 256
#define _JUDGE_RLIMIT_STACK 3
#define _JUDGE_MOST_STACK (1UL << 30)

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, __SIZE_TYPE__),
                                              void (*)(const volatile void *));
int __sanitizer_get_ownership(const volatile void *);
void __sanitizer_symbolize_pc(void *, const char *, char *, __SIZE_TYPE__);
void __sanitizer_report_error_summary(const char *);
__SIZE_TYPE__ __asan_get_alloc_stack(void *, void **, __SIZE_TYPE__, int *);
void __sanitizer_start_switch_fiber(void **, const void *, __SIZE_TYPE__);
void __sanitizer_finish_switch_fiber(void *, const void **, __SIZE_TYPE__ *);
int _judge_getrlimit(int, unsigned long[2]) __asm__("getrlimit");
void __real_exit(int);
long __real_getline(char **, __SIZE_TYPE__ *, void *);
void *__real_fopen(const char *, const char *);
int __real_fclose(void *);
extern void *_judge_stderr __asm__("stderr");
extern void *__libc_stack_end;
extern char __executable_start, __etext;

__attribute__((weak)) const volatile void *_judge_blocks[_JUDGE_SLOTS] = {0};
__attribute__((weak)) void *_judge_streams[_JUDGE_MOST_STREAMS] = {0};
__attribute__((weak)) void *_judge_openers[_JUDGE_MOST_STREAMS] = {0};
__attribute__((weak)) int _judge_sources = 0; /* how many have started, and not ended */

/* The sandbox hides the environment in /proc, where the sanitizer would look for these. */
_JUDGE_SHARED const char *__asan_default_options(void) {
    return "detect_leaks=0:print_legend=0:allocator_may_return_null=1:detect_odr_violation=0:"
           "quarantine_size_mb=64:detect_stack_use_after_return=1:malloc_context_size=16:"
#ifdef _JUDGE_EXPLAINS
           "handle_abort=1:halt_on_error=0:"
#endif
           "stack_trace_format='@ %s:%l'";
}

/* Puts `now` in the slot for `block` that holds `before`. In a full table a block goes unseen. */
_JUDGE_SHARED void _judge_swap(const volatile void *block, const volatile void *before,
                               const volatile void *now) {
    unsigned long first = ((unsigned long)block >> 4) * 2654435761UL >> 8, probe;
    for (probe = 0; probe < _JUDGE_PROBES; probe++) {
        if (__sync_bool_compare_and_swap(&_judge_blocks[(first + probe) % _JUDGE_SLOTS], before, now))
            return;
    }
}

_JUDGE_SHARED void _judge_allocated(const volatile void *block, __SIZE_TYPE__ size) {
    _judge_swap(block, 0, block);
}

_JUDGE_SHARED void _judge_freed(const volatile void *block) { _judge_swap(block, block, 0); }

_JUDGE_SHARED void __wrap_exit(int code) {
    __sanitizer_report_error_summary("\njudge: exit was called");
    __real_exit(code);
}

/* Its buffer is the program's to free, so that is made again from here. */
_JUDGE_SHARED long __wrap_getline(char **line, __SIZE_TYPE__ *size, void *stream) {
    char *before = *line;
    long length = __real_getline(line, size, stream);
    if (*line != before) *line = (char *)__builtin_realloc(*line, *size);
    return length;
}

_JUDGE_SHARED void *__wrap_fopen(const char *path, const char *mode) {
    void *stream = __real_fopen(path, mode);
    int slot;
    for (slot = 0; stream && slot < _JUDGE_MOST_STREAMS; slot++) {
        if (!__sync_bool_compare_and_swap(&_judge_streams[slot], 0, stream)) continue;
        _judge_openers[slot] = __builtin_return_address(0);
        break;
    }
    return stream;
}

_JUDGE_SHARED int __wrap_fclose(void *stream) {
    int slot;
    if (stream == _judge_stderr) return 0; /* the report is still to come */
    for (slot = 0; slot < _JUDGE_MOST_STREAMS; slot++) __sync_bool_compare_and_swap(&_judge_streams[slot], stream, 0);
    return __real_fclose(stream);
}

_JUDGE_SHARED void _judge_report(const char *title, void **frames, unsigned long depth) {
    char place[512];
    unsigned long frame;
    __sanitizer_report_error_summary(title);
    for (frame = 0; frame < depth; frame++) {
        __sanitizer_symbolize_pc(frames[frame], "@ %s:%l", place, sizeof place);
        __sanitizer_report_error_summary(place);
    }
}

/* A library's own blocks, such as the buffer of stdout, are not the program's to free. */
_JUDGE_SHARED void _judge_report_leaks(void) {
    void *frames[_JUDGE_FRAMES], *callers[_JUDGE_MOST_LEAKS];
    unsigned long slot, depth, found = 0, known;
    int thread;
    for (slot = 0; slot < _JUDGE_SLOTS && found < _JUDGE_MOST_LEAKS; slot++) {
        void *block = (void *)_judge_blocks[slot];
        if (!block || !__sanitizer_get_ownership(block)) continue;
        depth = __asan_get_alloc_stack(block, frames, _JUDGE_FRAMES, &thread);
        if (depth < 2 || (char *)frames[1] < &__executable_start || (char *)frames[1] > &__etext) continue;
        for (known = 0; known < found && callers[known] != frames[1]; known++) continue;
        if (known < found) continue;
        callers[found++] = frames[1];
        _judge_report("\njudge: leak", frames + 1, depth - 1);
    }
    for (slot = 0; slot < _JUDGE_MOST_STREAMS; slot++) {
        if (_judge_streams[slot]) _judge_report("\njudge: open file", &_judge_openers[slot], 1);
    }
    __sanitizer_report_error_summary("\njudge: memory checked");
}

/* The sanitizer would look for the stack in /proc. Without it, it could not tell who allocated a
   block, nor clear the frames that an exception leaves. */
_JUDGE_SHARED void _judge_show_the_stack(void) {
    unsigned long top = ((unsigned long)__libc_stack_end | 4095) + 1, size[2];
    if (_judge_getrlimit(_JUDGE_RLIMIT_STACK, size) || size[0] > _JUDGE_MOST_STACK) size[0] = _JUDGE_MOST_STACK;
    __sanitizer_start_switch_fiber(0, (void *)(top - size[0]), size[0]);
    __sanitizer_finish_switch_fiber(0, 0, 0);
}

__attribute__((constructor(101), no_sanitize_address)) static void _judge_start(void) {
    if (_judge_sources++ > 0) return;
    _judge_show_the_stack();
    __sanitizer_install_malloc_and_free_hooks(_judge_allocated, _judge_freed);
}

/* The last file's turn comes after the program's exit hooks and the destructors of its globals. */
__attribute__((destructor(101))) static void _judge_end(void) {
    if (--_judge_sources == 0) _judge_report_leaks();
}

#ifdef __cplusplus
}
#endif
#endif
