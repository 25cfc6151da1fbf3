"""What `make` writes is read back by other people's readers, and measured."""

import io
from itertools import combinations
from random import Random
from xml.etree import ElementTree

import ezdxf
import pytest
import shapely
import svgelements
import trimesh
from shapely import affinity

from retrogames import language
from retrogames.cli import main
from retrogames.pentominoes import Board, solutions
from retrogames.pentominoes.library import calendar
from retrogames.pentominoes.pieces import beside
from retrogames.pentominoes.printing import Options, make
from retrogames.pentominoes.sets import OTHER_LABELS
from retrogames.pentominoes.solids import Solid, SolidSet, box, pictured

RING = Board.parse("###\n###\n###", "###/#.#/### 1x1")
PINCHED = Board.parse("###\n#.#\n##.", "###/#.#/##.")  # two of its cells meet at a corner
SOMA = Solid(box(3, 3, 3), set=SolidSet.parse("soma"))


def made(board, format, **options):
    return make.render(board, format, Options(**options))


def cut_file(board, format, **options):
    """Each layer's closed loops in millimetres, with y running down."""
    text, layers = made(board, format, **options).decode(), {"cut": [], "engrave": []}
    if format == "dxf":
        document = ezdxf.read(io.StringIO(text, newline=None))
        assert not document.audit().has_errors and document.header["$INSUNITS"] == 4
        assert document.layers.get("CUT").color != document.layers.get("ENGRAVE").color
        for line in document.modelspace():
            assert line.is_closed
            layers[line.dxf.layer.lower()].append([(x, -y) for x, y, _ in line.points()])
    else:
        for layer in svgelements.SVG.parse(io.StringIO(text), ppi=25.4):
            for path in layer if isinstance(layer, svgelements.Group) else ():
                assert isinstance(path[-1], svgelements.Close) and path.fill.value is None
                assert path.stroke.hex == {"cut": "#ff0000", "engrave": "#0000ff"}[layer.id]
                layers[layer.id].append([tuple(part.end) for part in path[:-1]])
    return [[shapely.Polygon(loop) for loop in layers[name]] for name in ("cut", "engrave")]


def parts_of(loops):
    """What is left when they are cut out of a sheet, the largest first."""
    material = shapely.Polygon()
    for loop in loops:
        assert loop.is_valid
        material = material.symmetric_difference(loop)
    return sorted(shapely.get_parts(material), key=lambda part: -part.envelope.area)


def sides(shape):
    left, top, right, bottom = shape.bounds
    return right - left, bottom - top


def centred_on(shape, other):
    to, at = other.envelope.centroid, shape.envelope.centroid
    return affinity.translate(shape, to.x - at.x, to.y - at.y)


def squares(cells, scale):
    return shapely.union_all(
        [shapely.box(x * scale, y * scale, (x + 1) * scale, (y + 1) * scale) for y, x in cells]
    )


def is_like(one, other):
    return centred_on(one, other).hausdorff_distance(other) < 0.01


def bodies(board, **options):
    """The tray, then the pieces."""
    mesh = trimesh.load(io.BytesIO(made(board, "stl", **options)), "stl")
    assert mesh.is_volume and mesh.area_faces.min() > 0
    groups = shapely.get_parts(
        shapely.union_all([t for t in shapely.polygons(mesh.triangles[:, :, :2]) if t.area > 1e-9])
    )
    found = []
    for outline in sorted(groups, key=lambda group: -group.area):
        inside = shapely.intersects_xy(outline.buffer(0.1), *mesh.triangles_center[:, :2].T)
        found.append(mesh.submesh([inside], append=True))
        assert found[-1].is_volume and found[-1].bounds[0][2] == 0
    return found


@pytest.mark.parametrize("format", ["svg", "dxf"])
@pytest.mark.parametrize(("name", "scale", "gap"), [("6x10", 20, 0.4), ("cat", 12.5, 0)])
def test_the_pieces_of_a_solution_fit_the_frame_with_the_gap_all_round(format, name, scale, gap):
    board = Board.named(name)
    cut, _ = cut_file(board, format, scale=scale, gap=gap)
    frames = [loop for loop in cut if sides(loop)[0] > board.size[1] * scale + gap + 1]
    assert len(frames) == 2 and is_like(*frames)
    inner = [loop for loop in cut if loop not in frames and any(map(loop.within, frames))]
    pieces = [loop for loop in cut if loop not in frames + inner]
    assert len(pieces) == 12
    assert all(a.distance(b) > 3.9 for a, b in combinations(pieces + frames, 2))
    laid = []
    for _, cells in next(solutions(board)).pieces:
        place = squares(cells, scale).buffer(-gap / 2, join_style="mitre")
        faces = [*pieces, *(affinity.scale(piece, -1) for piece in pieces)]
        ways = (affinity.rotate(face, turn) for face in faces for turn in (0, 90, 180, 270))
        laid.append(next(centred_on(way, place) for way in ways if is_like(way, place)))
    opening = centred_on(shapely.union_all(inner), squares(board.cells, scale)).buffer(0.002)
    assert all(opening.contains(piece) for piece in laid)
    assert min(opening.boundary.distance(p) for p in laid) == pytest.approx(gap, abs=0.01)
    assert min(a.distance(b) for a, b in combinations(laid, 2)) == pytest.approx(gap, abs=0.01)
    assert all(a.intersection(b).area < 0.1 for a, b in combinations(laid, 2))


@pytest.mark.parametrize("format", ["svg", "dxf"])
def test_a_hole_in_a_piece_grows_by_the_gap(format):
    _, _, ring, square = parts_of(cut_file(RING, format, gap=1)[0])
    assert sides(ring) + sides(ring.interiors[0]) == pytest.approx((59, 59, 21, 21), abs=0.01)
    assert sides(square) == pytest.approx((19, 19), abs=0.01)


@pytest.mark.parametrize("format", ["svg", "dxf"])
def test_a_piece_that_may_not_be_flipped_is_face_up_and_marked(format):
    board = Board.parse("#####", "F no-flip")
    cut, engraved = cut_file(board, format, gap=0)
    (piece,) = (loop for loop in cut if len(loop.exterior.coords) > 5)
    assert is_like(piece, squares(board.set.shapes["F"], 20))
    assert engraved and all(map(piece.contains, engraved))
    _, body = bodies(board, gap=0)
    seen = shapely.MultiPoint(body.vertices[body.vertices[:, 2] == 0][:, :2] * (1, -1))
    assert centred_on(seen, piece).within(piece.buffer(0.01))


def test_a_loose_part_of_the_frame_has_its_place_on_the_base():
    cut, (guide,) = cut_file(Board.named("8x8"), "svg", gap=1)
    (base,) = (loop for loop in cut if loop.contains(guide))
    assert sides(guide) == pytest.approx((39, 39), abs=0.01)
    assert guide.centroid.distance(base.centroid) < 0.01
    assert sum(is_like(loop, guide) for loop in cut) == 1


def test_a_calendar_has_a_label_in_each_cell_and_no_date():
    board = Board.named("calendar:10-06")
    assert made(board, "dxf") == made(Board.named("calendar:01-31"), "dxf")
    cut, engraved = cut_file(board, "svg", gap=0)
    (base,) = (loop for loop in cut if loop.contains(engraved[0]))
    left, top = (side + 6 for side in base.bounds[:2])
    inked = {}
    for part in parts_of(engraved):
        x, y, right, bottom = affinity.translate(part, -left, -top).bounds
        assert (x // 20, y // 20) == (right // 20, bottom // 20)
        inked.setdefault((y // 20, x // 20), []).append(len(part.interiors))
    assert inked.keys() == board.cells
    assert [sorted(inked[cell]) for cell in ((2, 0), (3, 0), (1, 3))] == [[0], [2], [0, 0, 1]]
    tray, *pieces = bodies(board, gap=0)
    plain, *_ = bodies(Board(board.cells, set=board.set), gap=0)
    sunk = 0.6 * sum(part.area for part in parts_of(engraved))
    assert len(pieces) == 8 and plain.volume - tray.volume == pytest.approx(sunk, rel=0.01)


def test_every_label_in_every_language_is_filled_exactly():
    labels = set(OTHER_LABELS)
    try:
        for code in "de", "es", "ru", "en":
            language.use(code)
            labels.update(map(calendar.shown_label, calendar.LABELS))
    finally:
        language.use("en")
    assert len(labels) > 160
    for label in labels:
        loops, side = make._traced(label)
        area = sum(part.area for part in parts_of(map(shapely.Polygon, loops)))
        square = [(0, 0), (side, 0), (side, side), (0, side)]
        for region, wanted in (loops, area), ([square, *loops], side**2 - area):
            assert shapely.area(shapely.polygons(make._triangles(region))).sum() == wanted, label


def test_printed_bodies_have_the_volumes_of_their_shapes():
    tray, ring, square = bodies(RING, gap=1)
    assert (ring.volume, square.volume) == pytest.approx((5 * (59**2 - 21**2), 5 * 19**2))
    assert tray.volume == pytest.approx(73**2 * 5.5 - 61**2 * 3.5)


@pytest.mark.parametrize("gap", [0, 0.5])
def test_cubes_that_meet_only_along_an_edge_leave_a_body_watertight(gap):
    corner = Solid(box(2, 2, 2), set=SolidSet.parse("##/#.|.#/##"))
    for board, volume in (PINCHED, 7 * 400 * 5), (corner, 6 * 8000):
        piece = bodies(board, gap=gap)[-1]
        assert piece.volume == pytest.approx(volume, rel=0.001 + gap / 8)


@pytest.mark.parametrize("seed", range(6))
def test_any_solid_is_watertight_and_has_its_volume(seed):
    rng, shape = Random(seed), frozenset([(0, 0, 0)])
    while len(shape) < 40:  # crowded, so that there are holes and cubes that barely touch
        shape |= {rng.choice(sorted(beside(shape) & box(4, 4, 4)))}
    _, piece = bodies(Solid(shape, set=SolidSet([shape])), scale=10, gap=0)
    assert piece.volume == pytest.approx(40_000, rel=0.002)


def test_the_soma_cube_and_its_box():
    tray, *pieces = bodies(SOMA, scale=10, gap=0)
    assert sorted(round(piece.volume / 1000) for piece in pieces) == [3, 4, 4, 4, 4, 4, 4]
    assert tray.extents == pytest.approx((36, 36, 31.2), abs=0.01)
    assert tray.volume == pytest.approx(36**2 * 31.2 - 27_000, rel=0.001)
    shapes = []
    for piece in pieces:  # a cube is there if an odd number of level faces lie above its middle
        level = piece.triangles[abs(piece.face_normals[:, 2]) > 0.5] - piece.bounds[0]
        tops = shapely.polygons(level[:, :, :2])
        shape = frozenset(
            (z, -y, x)
            for z, y, x in box(3, 3, 3)
            if (
                shapely.contains_xy(tops, 10 * x + 4, 10 * y + 3) & (level[:, 0, 2] > 10 * z + 5)
            ).sum()
            % 2
        )
        shapes.append(SOMA.set.labels_for(shape))
    assert sorted(shapes) == sorted(SOMA.set.labels)


def test_a_solid_piece_is_not_mirrored():
    screw = Solid(box(2, 2, 2), set=SolidSet.parse("##/#.|.#/.."))
    _, piece = bodies(screw, scale=10, gap=0)
    tops = piece.triangles_center[(piece.face_normals[:, 2] > 0.5) & (piece.area_faces > 1)]
    found = {
        (z, -y, x) for x, y, top in (tops - piece.bounds[0]) // 10 for z in range(int(top) + 1)
    }
    assert screw.set.labels_for(frozenset(tuple(map(int, cube)) for cube in found))


def test_solid_pieces_are_cut_as_slices_with_a_frame_for_each_layer():
    cut, engraved = cut_file(SOMA, "svg", scale=10, gap=0)
    parts = parts_of(cut)
    assert [len(part.interiors) for part in parts[:4]].count(1) == 3
    assert sum(part.area for part in parts[4:]) == pytest.approx(2700, rel=0.001)
    assert sum(any(map(part.contains, engraved)) for part in parts[4:]) == 6


def test_a_title_stays_text():
    title = '</title><script>&"'
    assert ElementTree.fromstring(made(RING.but(title=title), "svg"))[0].text == title


def test_a_piece_that_would_fall_apart_is_refused():
    with pytest.raises(ValueError, match="would fall apart"):
        made(Solid(box(1, 2, 2), set=SolidSet([pictured("#./.#")])), "stl")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("6x10 --gap 20 -o a.stl", "cut the pieces in two"),
        ("6x10 --gap inf -o a.dxf", "cut the pieces in two"),
        ("6x10 --gap -1 -o a.svg", "0 or more"),
        ("6x10 --gap nan -o a.svg", "0 or more"),
        ("6x10 --scale 0 -o a.svg", "1 to 150"),
        ("6x10 -o a.pdf", ".svg, .dxf, .stl"),
        ("two.txt -o a.svg", "these boards differ"),
    ],
)
def test_the_command_names_the_cause(line, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.txt").write_text("#####\n\n#####\n#####\n")
    assert main(["make", *line.split()]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.glob("a.*"))


@pytest.mark.parametrize("format", make.FORMATS)
def test_the_command(format, tmp_path, capsys):
    path = tmp_path / f"a.{format.upper()}"
    assert main(["make", "cat", "--scale", "10", "--gap", "0,5", "-o", str(path)]) == 0
    assert path.read_bytes() == made(Board.named("cat"), format, scale=10, gap=0.5)
    assert not capsys.readouterr().err
