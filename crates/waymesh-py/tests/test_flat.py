"""2D meshes, and shapes as input."""

import copy
import math
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
import waymesh
from numpy.testing import assert_allclose
from shapely import LineString, MultiPoint, MultiPolygon, Point, box
from shapely.geometry import shape
from waymesh import Edit, Goal, NavMesh, Volume

SQUARE, HOLE = [[0, 0], [10, 0], [10, 10], [0, 10]], [[4, 4], [6, 4], [6, 6], [4, 6]]


@pytest.mark.parametrize(
    "arguments",
    [
        (SQUARE, HOLE),
        ([SQUARE], [HOLE]),
        (np.array([SQUARE]), np.array(HOLE)),
        (shapely.Polygon(SQUARE, [HOLE]),),
        (shapely.Polygon(SQUARE, [HOLE]), []),
        ([box(0, 0, 6, 10), [[5, 0], [10, 0], [10, 5], [10, 10], [5, 10]]], [shapely.LinearRing(HOLE)]),
        ((box(x, 0, x + 5, 10) for x in (0, 5)), iter(HOLE)),
        (np.array([box(0, 0, 10, 10)]), MultiPolygon([box(4, 4, 6, 6), box(20, 20, 21, 21)])),
    ],
)
def test_outlines_and_holes_come_in_any_form(arguments):
    mesh = NavMesh.from_outlines(*arguments)
    assert (mesh.area, mesh.dimensions, mesh.island_count) == (pytest.approx(96), 2, 1)


@pytest.mark.parametrize("seed", range(12))
def test_the_ground_is_that_of_shapely_with_islands_in_ponds_and_yards_in_fences(seed):
    random = np.random.default_rng(seed)

    def rings(count):
        discs = [Point(at).buffer(random.uniform(2, 12), 3) for at in random.uniform(0, 40, (count, 2))]
        return [disc.exterior.buffer(0.8, 2) for disc in discs]

    ground, fences = [*rings(6), Point(20, 20).buffer(1), box(0, 0, 15, 40)], rings(2)
    expected = shapely.union_all(ground).difference(shapely.union_all(fences))
    for mesh in NavMesh.from_outlines(ground, fences), NavMesh.from_outlines(expected):
        assert mesh.area == pytest.approx(expected.area, rel=1e-4)
        assert mesh.island_count == shapely.get_num_geometries(expected)
    narrowed = NavMesh.from_outlines(ground, fences, radius=0.3)
    assert narrowed.area == pytest.approx(expected.buffer(-0.3).area, rel=5e-3)


def test_an_outline_may_end_with_its_first_corner(room):
    ring = [[1, 1], [3, 1], [3, 3], [1, 1]]
    assert room.path([5, 1], Goal.polygon(ring)).length == pytest.approx(2)
    assert waymesh.DensityMeter(waymesh.Crowd(room), ring).measure().count == 0
    room.edit(Edit.obstacle(1, ring))
    assert not room.contains([2.5, 1.5])


def test_every_point_that_comes_out_has_two_numbers(room):
    points, path, field = room.sample(5), room.path([1, 5], [19, 5]), room.field([1, 1])
    crowd = waymesh.Crowd(room)
    agent = crowd.add([1, 5])
    agent.go_to([19, 5], facing=[0, 1])
    crowd.step(0.1)
    arrays = [points, path.corners, path.points, room.nearest(points), room.bounds, room.triangles()[0]]
    arrays += [room.ray(points, [1, 1])[1], room.slide(points, [1, 1]), room.clearance(points).normals]
    arrays += [field.flows(points).next, field.grid(1).directions, field.at([5, 5]).next, room.polygons()[0].vertices]
    arrays += [
        room.corridor([1, 5], [19, 5]).portals,
        room.reach([1, 1], 3).sample(2),
        agent.corners,
        agent.destination,
    ]
    arrays += [crowd.positions, crowd.velocities, crowd.facings, crowd.destinations]
    arrays += [room.path([2, 2], [18, 2], turn_radius=1, facing=[0, 1]).facings]
    assert {array.shape[-1] for array in arrays} == {2}


@pytest.mark.parametrize(
    "call",
    [
        lambda mesh, at: mesh.path(at, at),
        lambda mesh, at: mesh.nearest([at]),
        lambda mesh, at: mesh.distance_matrix([at], [at]),
        lambda mesh, at: mesh.field(Goal(at, within=1)),
        lambda mesh, at: mesh.nearest(Point(at)),
        lambda mesh, at: mesh.polygons([at, at]),
        lambda mesh, at: mesh.edit(Edit.obstacle(1, Volume.cylinder(at, 1, 1))),
        lambda mesh, at: mesh.paths(mesh.sample(1), mesh.sample(1), turn_radius=1, facing=at),
        lambda mesh, at: waymesh.Crowd(mesh).add(at),
    ],
)
def test_a_point_of_the_other_dimension_is_an_error(mesh, room, call):
    with pytest.raises(waymesh.Error, match="is in 2D, but must be in 3D"):
        call(mesh, [2, 2])
    with pytest.raises(waymesh.Error, match="is in 3D, but must be in 2D"):
        call(room, [2, 0, 2])


def test_a_mesh_and_its_crowd_stay_2d(room, mesh, tmp_path):
    room.save(tmp_path / "room.wm")
    crowd = waymesh.Crowd(room)
    crowd.add([1, 1])
    twin = pickle.loads(pickle.dumps(crowd))
    others = [room.copy(), copy.deepcopy(room), room.for_radius(1), room.with_index(), room.without_index(), twin.mesh]
    assert {other.dimensions for other in [*others, NavMesh.open(tmp_path / "room.wm", dimensions=2)]} == {2}
    assert_allclose(twin.positions, [[1, 1]])
    assert pickle.loads(pickle.dumps(room.path([1, 1], [2, 2]))).corners.shape == (2, 2)
    with pytest.raises(waymesh.Error, match="not 2D"):
        NavMesh.from_bytes(mesh.to_bytes(), dimensions=2)


@pytest.mark.parametrize("radius", [0, 4])
def test_a_tilemap_has_its_costs_and_takes_2d_edits(radius):
    costs = [[1, 4, 1], [1, math.inf, 1], [1, 1, 1]]
    mesh, terrain = NavMesh.from_tilemap(costs, cell_size=16, radius=radius)
    assert mesh.to_bytes() == NavMesh.from_tilemap(waymesh.Grid(costs), 16, radius)[0].to_bytes()
    assert terrain.costs[mesh.polygon_at([24, 8]).area_id] == 4
    assert mesh.path([8, 8], [40, 8], filter=terrain).points[:, 1].max() >= 32
    for volume in Volume.box([20, 30], [28, 50]), Volume.cylinder([24, 40], 10), box(20, 30, 28, 50):
        mesh.edit(Edit.obstacle("gate", volume))
        assert mesh.path([8, 8], [40, 8], filter=terrain).cost == pytest.approx(80)
        mesh.edit(Edit.area("gate", volume, id=9))
        assert mesh.polygon_at([24, 40]).area_id == 9


def test_shapes_are_points_and_goals(room):
    points = [[1, 1], [19, 9]]
    for given in MultiPoint(points), [Point(points[0]), points[1]], shapely.points(points):
        assert_allclose(room.nearest(given), points)
    assert room.nearest(Point(1, 1)).shape == (2,)
    assert room.path(Point(1, 1), box(5, 0, 6, 2)).length == pytest.approx(4)
    assert room.path(Point(1, 1), LineString([(9, 1), (4, 2), (4, 0)])).length == pytest.approx(3)
    both = MultiPolygon([box(15, 0, 16, 2), box(5, 0, 6, 2)])
    assert room.path([1, 1], Goal(both, within=1)).length == pytest.approx(3, abs=0.01)
    assert room.path_to_nearest([1, 1], both)[0] == 1
    assert room.path_to_nearest([1, 1], [both, Point(19, 9)])[0] == 0
    field = room.field([both, Point(19, 9)])
    assert (field.flows([[1, 1], [19, 8]]).goals.tolist(), field.moved) == ([0, 1], [0, 0])


def test_shapes_with_heights_serve_a_3d_mesh(mesh):
    mesh.edit(Edit.obstacle(1, shapely.Polygon([(9, 0, -1), (11, 0, -1), (11, 0, 11), (9, 0, 11)])))
    assert mesh.path(Point(2, 0, 5), MultiPoint([(18, 0, 5), (19, 0, 5)]), partial=True).status == "partial"


def test_shapes_are_drawn_with_areas_and_come_out_again():
    mesh = NavMesh.draw([box(0, 0, 10, 10), MultiPolygon([box(1, 1, 2, 2), box(3, 3, 4, 4)])], areas=[0, 5])
    painted = shapely.union_all([shape(polygon) for polygon in mesh.polygons() if polygon.area_id == 5])
    assert (painted.area, mesh.dimensions) == (pytest.approx(2), 2)
    assert [shape(mesh.path([1, 1], goal)).length for goal in ([4, 5], [1, 1])] == pytest.approx([5, 0])


def test_features_are_read_and_a_collection_that_holds_itself_is_refused():
    feature = {"type": "Feature", "geometry": box(0, 0, 2, 2).__geo_interface__}
    collection = {"type": "FeatureCollection", "features": [feature]}
    assert NavMesh.from_outlines(SimpleNamespace(__geo_interface__=collection)).area == 4
    collection["features"].append(collection)
    with pytest.raises(waymesh.Error, match="nested"):
        NavMesh.from_outlines(SimpleNamespace(__geo_interface__=collection))


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda room: room.nearest(box(0, 0, 1, 1)), TypeError, "takes points"),
        (lambda room: room.path(box(0, 0, 1, 1), [1, 1]), TypeError, "not one point"),
        (lambda room: room.path([1, 1], shapely.Polygon()), waymesh.Error, "empty"),
        (lambda room: room.path([1, 1], None), TypeError, "None"),
        (lambda room: room.nearest([[1, 1], [1, 1, 1]]), waymesh.Error, "some points have 2"),
        (lambda room: room.nearest(np.zeros((3, 4))), waymesh.Error, "rows of 2 or 3"),
        (lambda room: room.pick([1, 1], [0, 1]), waymesh.Error, "2D"),
        (lambda room: Edit.obstacle(1, shapely.Polygon(SQUARE, [HOLE])), waymesh.Error, "no holes"),
        (lambda room: Edit.obstacle(1, LineString(HOLE)), TypeError, "buffer"),
        (lambda room: NavMesh.from_outlines(SQUARE, LineString(HOLE)), TypeError, "buffer"),
        (lambda room: room.path([1, 1], [[2, 2], [3, 3]]), TypeError, "one point"),
        (lambda room: NavMesh.from_outlines(Point(1, 1)), TypeError, "buffer"),
        (lambda room: NavMesh.from_outlines([[0, 0, 0], [1, 0, 0], [0, 0, 1]]), waymesh.Error, "in 3D"),
        (lambda room: Volume.cylinder([0, 0, 0], 1), TypeError, "height"),
    ],
)
def test_a_wrong_shape_is_named(room, call, kind, words):
    with pytest.raises(kind, match=words):
        call(room)
