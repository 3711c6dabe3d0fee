/* <conio.h>, <dos.h> and their kind. What a program uses from them is added by its name, and only
   where the program does not define it. */
#pragma once
#include <stddef.h>
