//! `export`, and the pictures of `path`. The library's tests look at the pixels.

use waymesh::{Level, NavMesh, Picture, Point};

use crate::support::Folder;

#[test]
fn an_exported_obj_is_the_same_surface() {
    let folder = Folder::with_mesh();
    folder.text("export ell.wm -o again.OBJ");
    assert_eq!(folder.json("import again.OBJ -o again.wm")["area"], 66.0);
    folder.text("export floors.obj --skip porch -o hall.obj");
    assert_eq!(folder.json("import hall.obj -o hall.wm")["area"], 100.0);
}

#[test]
fn the_pictures_are_those_of_the_library() {
    let folder = Folder::with_mesh();
    let (mesh, level) = (NavMesh::open(folder.path("ell.wm")).unwrap(), Level::open(folder.path("ell.obj")).unwrap());
    let (plain, path) = (Picture::of_mesh(&mesh), mesh.path([1.0, 0.0, 8.0], [8.0, 0.0, 1.0]).unwrap());
    let cases = [
        ("export ell.wm -o", plain.clone()),
        ("export ell.obj --up -y -o", Picture::of_level(&level, -Point::Y)),
        (
            "path ell.wm --from 1,0,8 --to 8,0,1 --level ell.obj --picture",
            plain.clone().with_level(&level).with_path(&path),
        ),
        (
            "path ell.wm --from 1,0,8 --to -8,0,1 --picture",
            plain.with_mark([1.0, 0.0, 8.0]).with_mark([-8.0, 0.0, 1.0]),
        ),
    ];
    for (command, picture) in cases {
        let picture = picture.with_size(200);
        folder.text(&format!("{command} out.svg --size 200"));
        folder.text(&format!("{command} out.PNG --size 200"));
        assert!(folder.read("out.svg") == picture.to_svg().unwrap().as_bytes(), "{command}");
        assert!(folder.read("out.PNG") == picture.to_png().unwrap(), "{command}");
    }
}
