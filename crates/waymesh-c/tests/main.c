// Uses every part of the header, and misuses it. Given the folder of Rust's bytes, it compares its own with those instead.

#include "support.h"

int main(int count, char** arguments) {
    if (count == 2) {
        test_reference(arguments[1]);
        return 0;
    }
    WmMesh* mesh = bake();
    test_baking(mesh);
    test_crowds(mesh);
    test_asking(mesh);
    wm_mesh_free(mesh);
    return 0;
}
