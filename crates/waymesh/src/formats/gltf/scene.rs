//! Walks a glTF scene and places its meshes. Each placed mesh is one object of the level.
//!
//! Nodes are taken depth first, so the triangles of a node and its descendants are one run. No node is visited
//! twice, and all triangles are counted before any is read.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Node};
use super::mesh::{self, Mesh};
use super::{damaged, item};
use crate::error::{Error, Result};
use crate::geom::Transform;
use crate::level::{Level, Names, Soup};

/// Instances let a small file describe more triangles than any memory holds.
const MOST_TRIANGLES: usize = 30_000_000;

const NO_TRANSLATION: [f64; 3] = [0.0; 3];
const NO_ROTATION: [f64; 4] = [0.0, 0.0, 0.0, 1.0];
const NO_SCALE: [f64; 3] = [1.0; 3];

pub(super) fn read(document: &Document, buffers: &mut Buffers) -> Result<Level> {
    let steps = walk(document)?;
    check_size(document, &steps)?;
    let mut builder = Builder::default();
    let mut starts = vec![0; document.nodes.len()];
    for step in steps {
        let placed = builder.soup.indices.len();
        match step {
            Step::Enter(node, transform) => {
                starts[node] = placed;
                builder.place(document, buffers, node, transform)?;
            }
            Step::Leave(node) => {
                builder.names.add(document.nodes[node].name.as_deref().unwrap_or_default(), starts[node]..placed);
            }
        }
    }
    Level::assemble(builder.soup, builder.object_ends, builder.names)
}

enum Step {
    /// A node, with its place in the scene.
    Enter(usize, Transform),
    Leave(usize),
}

/// Uses a stack of its own, because a chain of nodes can be deeper than the thread's.
fn walk(document: &Document) -> Result<Vec<Step>> {
    let enter = |node: usize, parent: Transform| -> Result<Step> {
        Ok(Step::Enter(node, parent * local_transform(item(&document.nodes, node, "node")?)))
    };
    let mut pending: Vec<Step> =
        roots(document)?.iter().rev().map(|&root| enter(root, Transform::IDENTITY)).collect::<Result<_>>()?;
    let (mut steps, mut visited) = (Vec::new(), vec![false; document.nodes.len()]);
    while let Some(step) = pending.pop() {
        if let Step::Enter(node, transform) = step {
            if std::mem::replace(&mut visited[node], true) {
                return Err(damaged(format!("node {node} has two parents, or is part of a cycle")));
            }
            pending.push(Step::Leave(node));
            for &child in document.nodes[node].children.iter().rev() {
                pending.push(enter(child, transform)?);
            }
        }
        steps.push(step);
    }
    Ok(steps)
}

/// The default scene's nodes, or in a file without scenes, all that have no parent.
fn roots(document: &Document) -> Result<Vec<usize>> {
    if !document.scenes.is_empty() {
        return Ok(item(&document.scenes, document.scene, "scene")?.nodes.clone());
    }
    let mut children: Vec<usize> = document.nodes.iter().flat_map(|node| &node.children).copied().collect();
    children.sort_unstable();
    Ok((0..document.nodes.len()).filter(|node| children.binary_search(node).is_err()).collect())
}

fn local_transform(node: &Node) -> Transform {
    node.matrix.map_or_else(|| compose(node.translation, node.rotation, node.scale), Transform::from)
}

fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> Transform {
    Transform::from_translation_rotation_scale(
        translation.unwrap_or(NO_TRANSLATION),
        rotation.unwrap_or(NO_ROTATION),
        scale.unwrap_or(NO_SCALE),
    )
}

fn check_size(document: &Document, steps: &[Step]) -> Result<()> {
    let counts = (0..document.meshes.len()).map(|mesh| mesh::triangle_count(document, mesh));
    let counts: Vec<usize> = counts.collect::<Result<_>>()?;
    let mut total = 0_usize;
    for step in steps {
        if let &Step::Enter(node, _) = step
            && let Some(mesh) = document.nodes[node].mesh
        {
            let copies = instance_count(document, node)?;
            total = total.saturating_add(item(&counts, mesh, "mesh")?.saturating_mul(copies));
        }
    }
    if total > MOST_TRIANGLES {
        return Err(Error::too_large(format!(
            "the scene is too large: with all its instances it has {total} triangles, and the limit for glTF is \
             {MOST_TRIANGLES}; export it without foliage and small props"
        )));
    }
    Ok(())
}

/// The accessors of a node's instances: translations, rotations and scales.
fn instance_accessors(node: &Node) -> [Option<usize>; 3] {
    let attributes = node.extensions.instancing.as_ref().map(|instancing| &instancing.attributes);
    attributes.map_or([None; 3], |attributes| [attributes.translation, attributes.rotation, attributes.scale])
}

fn instance_count(document: &Document, node: usize) -> Result<usize> {
    let mut common = None;
    for accessor in instance_accessors(&document.nodes[node]).into_iter().flatten() {
        let count = item(&document.accessors, accessor, "accessor")?.count;
        if *common.get_or_insert(count) != count {
            return Err(damaged(format!("the instance attributes of node {node} differ in length")));
        }
    }
    Ok(common.unwrap_or(1))
}

/// The transforms of a node's instances. A node without any has one, the identity.
fn instances(
    document: &Document,
    buffers: &mut Buffers,
    node: usize,
) -> Result<impl Iterator<Item = Transform> + use<>> {
    let [translations, rotations, scales] = instance_accessors(&document.nodes[node]);
    let translations = translations.map(|index| Accessor::open(document, buffers, index)).transpose()?;
    let rotations = rotations.map(|index| Accessor::open(document, buffers, index)).transpose()?;
    let scales = scales.map(|index| Accessor::open(document, buffers, index)).transpose()?;
    Ok((0..instance_count(document, node)?).map(move |instance| {
        compose(
            translations.as_ref().map(|all| all.get(instance)),
            rotations.as_ref().map(|all| all.get(instance)),
            scales.as_ref().map(|all| all.get(instance)),
        )
    }))
}

#[derive(Default)]
struct Builder<'a> {
    soup: Soup,
    object_ends: Vec<usize>,
    names: Names,
    meshes: BTreeMap<usize, Mesh<'a>>,
}

impl<'a> Builder<'a> {
    fn place(&mut self, document: &'a Document, buffers: &mut Buffers, node: usize, place: Transform) -> Result<()> {
        let Some(index) = document.nodes[node].mesh else { return Ok(()) };
        // Both early returns are needed: the size limit bounds only the product of instances and triangles.
        if instance_count(document, node)? == 0 {
            return Ok(());
        }
        let mesh = match self.meshes.entry(index) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(mesh::read(document, buffers, index)?),
        };
        if mesh.soup.indices.is_empty() {
            return Ok(());
        }
        let first = self.soup.indices.len();
        for instance in instances(document, buffers, node)? {
            let (start, mut copy) = (self.soup.indices.len(), mesh.soup.clone());
            copy.transform(&(place * instance)).map_err(|error| Error::geometry(format!("node {node}: {error}")))?;
            self.soup.append(copy)?;
            self.object_ends.push(self.soup.indices.len());
            for (name, run) in &mesh.materials {
                self.names.add(name, start + run.start..start + run.end);
            }
        }
        self.names.add(document.meshes[index].name.as_deref().unwrap_or_default(), first..self.soup.indices.len());
        Ok(())
    }
}
