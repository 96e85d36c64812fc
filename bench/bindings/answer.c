// C's side of the race: for each line of input, one path after another, each copied out.

#include <stdio.h>
#include <time.h>

#include "waymesh.h"

enum { MOST_PAIRS = 100000, MOST_POINTS = 100000 };

static WmPoint ends[MOST_PAIRS][2], points[MOST_POINTS];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int count, char **arguments) {
    WmMesh *mesh;
    WmSearch *search;
    FILE *file = count == 3 ? fopen(arguments[2], "rb") : NULL;
    if (!file || wm_mesh_open(arguments[1], &mesh) || wm_search_new(NULL, &search)) return 1;
    size_t pairs = fread(ends, sizeof *ends, MOST_PAIRS, file), written;

    for (char line[16]; fgets(line, sizeof line, stdin);) {
        double length = 0, started = now();
        for (size_t pair = 0; pair < pairs; ++pair) {
            WmPath path;
            if (wm_search_find(search, mesh, ends[pair][0], ends[pair][1], &path)) return 1;
            if (wm_search_points(search, points, MOST_POINTS, &written)) return 1;
            length += path.length;
        }
        printf("[%.9f, %.17g]\n", now() - started, length);
        fflush(stdout);
    }
}
