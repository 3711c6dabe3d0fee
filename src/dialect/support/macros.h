/* The macros that Microsoft's <stdlib.h> and <windows.h> add. */
#pragma once

#define _judge_max(a, b) ((a) > (b) ? (a) : (b))
#define _judge_min(a, b) ((a) < (b) ? (a) : (b))
#define _judge_countof(array) (sizeof(array) / sizeof((array)[0]))
