/* The stream headers from before namespaces, as Visual C++ 6 and Turbo C++ have them. */
#pragma once
#include <fstream>
#include <iomanip>
#include <iostream>

using namespace std;
