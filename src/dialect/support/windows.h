/* What console programs use of <windows.h>. Colours, titles and sounds are no part of the output,
   so those functions do nothing. */
#pragma once
#pragma GCC system_header
#include <ctype.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef int BOOL, INT, LONG;
typedef char CHAR;
typedef short SHORT;
typedef unsigned char BYTE, UCHAR, boolean;
typedef unsigned short WORD, USHORT;
typedef unsigned DWORD, UINT, ULONG;
typedef long long LONGLONG, INT64;
typedef unsigned long long ULONGLONG, UINT64;
typedef void *HANDLE;
typedef struct { SHORT X, Y; } COORD;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct { LONGLONG QuadPart; } LARGE_INTEGER;

#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif
#define MAX_PATH 260
#define CP_UTF8 65001
#define STD_INPUT_HANDLE (-10)
#define STD_OUTPUT_HANDLE (-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define BACKGROUND_BLUE 16
#define BACKGROUND_GREEN 32
#define BACKGROUND_RED 64
#define BACKGROUND_INTENSITY 128

#define TEXT(text) text
#define ZeroMemory(start, size) memset(start, 0, size)

static inline HANDLE GetStdHandle(int which) { return NULL; }
static inline BOOL SetConsoleTextAttribute(HANDLE console, WORD colours) { return TRUE; }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return TRUE; }
static inline BOOL SetConsoleCursorInfo(HANDLE console, const CONSOLE_CURSOR_INFO *shape) { return TRUE; }
static inline BOOL SetConsoleOutputCP(UINT code_page) { return TRUE; }
static inline BOOL SetConsoleCP(UINT code_page) { return TRUE; }
static inline BOOL SetConsoleTitle(const void *title) { return TRUE; }
static inline BOOL SetConsoleTitleA(const char *title) { return TRUE; }
static inline BOOL Beep(DWORD hertz, DWORD milliseconds) { return TRUE; }

static inline DWORD GetTickCount(void) { return (DWORD)(clock() / (CLOCKS_PER_SEC / 1000)); }

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *ticks) {
    ticks->QuadPart = clock();
    return TRUE;
}

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *ticks_a_second) {
    ticks_a_second->QuadPart = CLOCKS_PER_SEC;
    return TRUE;
}
