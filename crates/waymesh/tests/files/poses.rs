//! A glTF scene is read as a viewer shows it: hidden nodes, morph targets, skins and both sides of a face.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use waymesh::Level;

use super::assert_refused;
use crate::support::*;

const TRIANGLE: [[f64; 3]; 3] = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 0.0]];

/// One triangle. Accessor 0 has its corners, and the later ones the further arrays, each of floats.
fn scene(arrays: &[(&str, &[f64])], changes: Value) -> String {
    let (mut data, mut accessors) = (Vec::new(), Vec::new());
    for (shape, numbers) in [("VEC3", TRIANGLE.as_flattened())].iter().chain(arrays) {
        let count =
            numbers.len() / [("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].iter().find(|known| known.0 == *shape).unwrap().1;
        accessors.push(json!({"bufferView": 0, "byteOffset": data.len(), "componentType": 5126, "count": count as f64, "type": shape}));
        data.extend(numbers.iter().flat_map(|&number| (number as f32).to_le_bytes()));
    }
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}],
        "buffers": [{"uri": format!("data:;base64,{}", BASE64_STANDARD.encode(data))}],
    });
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    document.to_string()
}

fn corners(scene: &str) -> Vec<[[f64; 3]; 3]> {
    super::corners(scene).into_iter().map(|triangle| triangle.map(Into::into)).collect()
}

#[test]
fn a_hidden_node_takes_its_descendants_with_it_and_keeps_its_name() {
    let visible = |is_visible: bool| json!({"KHR_node_visibility": {"visible": is_visible}});
    let nodes = json!([
        {"mesh": 0, "children": [1, 3], "extensions": {"KHR_node_visibility": {}}},
        {"mesh": 0, "children": [2], "extensions": visible(false)},
        {"mesh": 0, "name": "ghost", "extensions": visible(true)},
        {"mesh": 0, "name": "dot", "scale": [0, 0, 0]},
    ]);
    let text = scene(&[], json!({"nodes": nodes, "extensionsRequired": ["KHR_node_visibility"]}));
    assert_eq!(corners(&text), [TRIANGLE]);
    let mut level = Level::from_bytes(text.as_bytes()).unwrap();
    ["ghost", "dot"].iter().for_each(|name| level.skip(name).unwrap());
}

#[test]
fn morph_weights_come_from_the_node_or_else_the_mesh() {
    let (rise, shift) = ([[0.0, 4.0, 0.0]; 3], [[2.0, 0.0, 0.0]; 3]);
    let primitive =
        json!({"attributes": {"POSITION": 0}, "targets": [{"POSITION": 1}, {"NORMAL": 1}, {"POSITION": 2}]});
    let changes = json!({
        "nodes": [{"mesh": 0, "children": [1, 2]}, {"mesh": 0, "weights": [0, 1, -1]}, {"mesh": 0}],
        "meshes": [{"primitives": [primitive], "weights": [0.5, 0, 1]}],
    });
    let found = corners(&scene(&[("VEC3", rise.as_flattened()), ("VEC3", shift.as_flattened())], changes.clone()));
    assert_eq!(
        Vec::from_iter(found.iter().map(|corners| corners[0])),
        [[2.0, 2.0, 0.0], [-2.0, 0.0, 0.0], [2.0, 2.0, 0.0]]
    );
    assert_refused(scene(&[("VEC3", &rise[0]), ("VEC3", &shift[0])], changes), "no value for vertex 1");
}

#[test]
fn a_skin_puts_its_vertices_where_its_joints_are_whatever_its_node_does() {
    let shifted = |x: f64| [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, x, 0.0, 0.0, 1.0];
    let weights = [[1.0, 0.0, 0.0, 0.0], [0.0, 0.5, 0.0, 0.0], [0.25, 0.0, 0.0, 0.0]];
    let more_weights = [[0.0; 4], [0.0; 4], [0.0, 0.75, 0.0, 0.0]];
    let (joints, inverses) = ([[0.0, 1.0, 9.0, 9.0]; 3], [shifted(0.0), shifted(-1.0)]);
    let arrays = [joints.as_flattened(), weights.as_flattened(), more_weights.as_flattened()].map(|own| ("VEC4", own));
    let attributes = json!({"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 1, "WEIGHTS_1": 3});
    let with_joints = |joints: Value| {
        let changes = json!({
            "nodes": [{"mesh": 0, "skin": 0, "scale": [5, 5, 5]}, {"translation": [0, 4, 0], "children": [2]}, {"translation": [1, 4, 0]}],
            "meshes": [{"primitives": [{"attributes": attributes}]}],
            "skins": [{"joints": joints, "inverseBindMatrices": 4}],
        });
        scene(&[&arrays[..], &[("MAT4", inverses.as_flattened())]].concat(), changes)
    };
    assert_eq!(corners(&with_joints(json!([1, 2]))), [[[0.0, 4.0, 0.0], [0.0, 8.0, 9.0], [9.0, 7.0, 0.0]]]);
    assert_refused(with_joints(json!([1])), "refers to joint 1");
}

#[test]
fn a_double_sided_material_is_ground_from_behind() {
    for is_double_sided in [true, false] {
        let changes =
            json!({"nodes": [{"mesh": 0, "rotation": [1, 0, 0, 0]}], "materials": [{"doubleSided": is_double_sided}]});
        assert_eq!(baker().bake(&Level::from_bytes(scene(&[], changes).as_bytes()).unwrap()).is_ok(), is_double_sided);
    }
}
