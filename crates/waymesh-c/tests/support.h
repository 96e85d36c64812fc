// What the tests share.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waymesh.h>

#define CHECK(holds) check((holds), #holds, __FILE__, __LINE__)
#define OK(call) CHECK((call) == WM_STATUS_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(wm_last_error(), (words)))

static inline void check(bool holds, const char* what, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: not so: %s\nThe last error: %s\n", file, line, what, wm_last_error());
    exit(1);
}

static inline WmPoint at(double x, double z) { return (WmPoint){x, 0, z}; }

static inline bool near(double found, double expected) { return fabs(found - expected) < 0.01; }

// A floor of 20 by 10, less a radius of 0.5.
WmMesh* bake(void);

void test_baking(const WmMesh* mesh);
void test_asking(WmMesh* mesh);
void test_crowds(const WmMesh* mesh);
void test_reference(const char* folder);
