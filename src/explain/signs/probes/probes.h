/* Comes before every file of a program with probes. No header is included, since a program may set
   feature macros before its own. */
#pragma GCC system_header

#define _JUDGE_PROBE static __attribute__((unused))
#define _JUDGE_MOST_PROBES 4096
#define _JUDGE_UNSET 0xF9 /* in no UTF-8 text; a negative number, and a pointer to nothing */
#define _JUDGE_MANY_TURNS 10000

int _judge_dprintf(int, const char *, ...) __asm__("dprintf");
long _judge_clock(void) __asm__("clock");

_JUDGE_PROBE void _judge_note(int probe) {
    static char is_noted[_JUDGE_MOST_PROBES];
    if (!is_noted[probe]) _judge_dprintf(2, "\njudge: probe %d\n", probe);
    is_noted[probe] = 1;
}

/* Follows a declarator, as one more. */
#define _JUDGE_FILL(name, filler, byte) \
    *filler = (__typeof__(filler))__builtin_memset((void *)&name, byte, sizeof name)

/* Stands for `place`, and can be assigned to as that can. */
#define _JUDGE_READ(probe, place) (*(__typeof__(place) *)_judge_read(probe, &(place), sizeof(place)))

_JUDGE_PROBE __attribute__((no_sanitize_address)) void *_judge_read(int probe, const void *place,
                                                                    __SIZE_TYPE__ size) {
    while (size > 0 && ((const unsigned char *)place)[size - 1] == _JUDGE_UNSET) size--;
    if (size == 0) _judge_note(probe);
    return (void *)place;
}

/* The probe after this one stands for the end of the input. */
_JUDGE_PROBE void _judge_scanned(int probe, int wanted, int got) {
    if (got < wanted) _judge_note(probe + (got < 0));
}

static long _judge_now, _judge_entered[_JUDGE_MOST_PROBES], _judge_turns[_JUDGE_MOST_PROBES];

_JUDGE_PROBE void _judge_enter(int probe) {
    _judge_entered[probe] = _judge_now;
    _judge_turns[probe] = 0;
}

/* Ends the program in a loop that it has not left for `stay_ms`. */
_JUDGE_PROBE void _judge_turn(int probe, long stay_ms) {
    static unsigned all_turns;
    if (++all_turns % 4096 == 0) _judge_now = _judge_clock() / 1000;
    if (++_judge_turns[probe] > _JUDGE_MANY_TURNS && _judge_now - _judge_entered[probe] > stay_ms) {
        _judge_note(probe);
        __builtin__Exit(1);
    }
}
