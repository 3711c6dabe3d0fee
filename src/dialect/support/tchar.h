/* <tchar.h> for narrow characters. It also stands for a precompiled header that was not handed in,
   since Visual Studio's template for one includes just this and <stdio.h>. */
#pragma once
#include <stdio.h>

typedef char TCHAR, _TCHAR;

#define _T(text) text
#define _TEXT(text) text
#define _tprintf printf
#define _tscanf scanf
