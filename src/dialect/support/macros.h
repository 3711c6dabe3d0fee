/* The macros that Microsoft's <stdlib.h> and <windows.h> add, and Borland's. */
#pragma once

#define _judge_max(a, b) ((a) > (b) ? (a) : (b))
#define _judge_min(a, b) ((a) < (b) ? (a) : (b))
#define _judge_countof(array) (sizeof(array) / sizeof((array)[0]))
#define _judge_random(bound) (rand() % (bound))
#define _judge_randomize() ((void)0)
#define _judge_do_nothing(...) ((void)0)
