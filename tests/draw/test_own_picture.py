"""A variant's own picture: its files, its maps, and how games and the server keep it."""

import csv
import io
import json
import math
import pickle
import random
import re
import shutil
import struct
import zlib
from base64 import b64decode, b64encode
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import ExifTags, Image

from raspad import Game, RaspadError
from raspad.bots import view_for
from raspad.draw.layout.art import art_for
from raspad.draw.svg import document, tag, to_png
from raspad.hosting.bots.jobs import PackedView
from raspad.model.errors import TooLargeError, VariantError
from raspad.variants import load_variant, picture_file
from raspad.variants.folder import copy_variant
from tests.support.files import outside
from tests.support.hosting import LocalSite
from tests.support.pictured import PICTURE, POINTS, SAMPLES, WIDTH, place, saved_as, the_ford

EMBEDDED = b64encode(PICTURE).decode()
PLAIN = Image.new("RGB", (40, 20), "red")


@pytest.fixture
def folder(tmp_path):
    return the_ford(tmp_path / "variants/ford")


def rewrite(folder, old, new):
    file = folder / "picture.toml"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def faults_of(folder):
    with pytest.raises(VariantError) as refused:
        load_variant(folder)
    return list(refused.value.faults)


def marked(svg, attribute):
    return {element.get(attribute): element for element in ElementTree.fromstring(svg).iterfind(f".//*[@{attribute}]")}


def in_pixels(svg, unit, width=WIDTH):
    """Where a unit is drawn, on the picture."""
    scale = float(marked(svg, "id")["picture"].get("width")) / width
    x, y = re.match(r"translate\((.*?),(.*?)\)", marked(svg, "data-unit")[unit].get("transform")).groups()
    return pytest.approx((float(x) / scale, float(y) / scale), abs=1)


def classic_points(tmp_path):
    copy_variant("classic", tmp_path / "classic")
    art = art_for(load_variant("classic"))
    return tmp_path / "classic", {id_: province.unit for id_, province in art.provinces.items()}, art.size


# The picture's file


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return PICTURE[:12] + header + struct.pack(">I", zlib.crc32(header)) + PICTURE[33:]


NOISE = Image.frombytes("L", (64, 64), random.Random(0).randbytes(4096))
REFUSED = {
    "gif": (saved_as(PLAIN, "gif"), "is not a PNG or JPEG"),
    "svg": (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "is not a PNG or JPEG"),
    "empty": (b"", "is not a PNG or JPEG"),
    "half a png": (saved_as(NOISE, "png")[:2000], "is damaged or cut short"),
    "half a jpeg": (saved_as(NOISE, "jpeg")[:1500], "is damaged or cut short"),
    "wrong checksum": (PICTURE[:-16] + b"\0\0\0\0" + PICTURE[-12:], "is damaged or cut short"),
    "bytes": (PICTURE + bytes(picture_file.MOST_BYTES), "is larger than the limit of 10 MB"),
    "pixels": (png_header(5001, 5000), "is 5,001 by 5,000 pixels, which is over the limit of 25 million"),
    "a side": (png_header(10_001, 1), "is 10,001 by 1 pixels"),
    "billions": (png_header(90_000, 90_000), "is over the limit of 25 million"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_no_picture_or_is_too_large_is_refused_by_name(folder, case):
    raw, why = REFUSED[case]
    (folder / "map.png").write_bytes(raw)
    (fault,) = faults_of(folder)
    assert fault.startswith(f"picture.toml: file: map.png {why}")


def test_a_picture_is_known_by_its_content_and_kept_as_it_is():
    for kind in ("png", "jpeg"):
        raw = saved_as(PLAIN, kind)
        assert picture_file.inspect(raw, "map.gif") == (kind, 40, 20)
        assert b64decode(picture_file.prepared(raw, "map.gif").base64) == raw
    with pytest.raises(TooLargeError):
        picture_file.inspect(png_header(6000, 6000), "map.png")


@pytest.mark.parametrize("kind", ["png", "jpeg"])
def test_a_photograph_is_turned_upright_and_does_not_say_where_it_was_taken(kind):
    pixels = PLAIN.copy()
    pixels.paste("blue", (0, 0, 20, 20))
    notes = Image.Exif()
    notes[ExifTags.Base.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    upright = picture_file.prepared(saved_as(pixels, kind, exif=notes), "")
    assert not Image.open(io.BytesIO(b64decode(upright.base64))).getexif()
    notes[ExifTags.Base.Orientation] = 6  # its left side is the top
    image = picture_file.prepared(saved_as(pixels, kind, exif=notes), "")
    kept = Image.open(io.BytesIO(b64decode(image.base64)))
    assert (image.width, image.height) == kept.size == (20, 40)
    assert kept.getpixel((10, 5)) == pytest.approx((0, 0, 255), abs=8)
    assert not kept.getexif()


@pytest.mark.parametrize(
    ("pixels", "kind", "color"),
    [
        (PLAIN.convert("CMYK"), "jpeg", (255, 0, 0)),
        (PLAIN.quantize(), "png", (255, 0, 0)),
        (Image.new("L", (40, 20), 90), "jpeg", (90, 90, 90)),
        (Image.new("I;16", (40, 20), 90 * 256), "png", (90, 90, 90)),
    ],
)
def test_every_kind_of_colour_comes_out_right_in_a_png(pixels, kind, color):
    image = picture_file.prepared(saved_as(pixels, kind), "")
    drawn = to_png(document(tag("image", width=80, height=40, href=image.data_url), (80, 40), "", fonts=False))
    assert Image.open(io.BytesIO(drawn)).convert("RGB").getpixel((40, 20)) == pytest.approx(color, abs=4)


# picture.toml


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Bay = [200, 150]", "", "points: no point for Bay"),
        ("[points]", "[points]\nFjord = [1, 1]", "points.Fjord: unknown province or coast 'Fjord'; did you mean Ford?"),
        ("[points]", '[points]\n"Port/nc" = [1, 1]', "points.Port/nc: unknown province or coast"),
        ("[points]", "[points]\nBAY = [1, 1]", "points.Bay: is a second point for Bay"),
        ("[200, 150]", "[301, 150]", "points.Bay: [301, 150] is off the picture, which runs from [0, 0] to [300, 200]"),
        ("[200, 150]", "[200, -1]", "points.Bay: [200, -1] is off the picture"),
        ("[200, 150]", "[50, 60.2]", "points.Bay: is the same point as Hill"),
        ("[200, 150]", "[200]", "points.Bay: must be two numbers of pixels"),
        ("[200, 150]", "[nan, 1]", "points.Bay: must be two numbers of pixels"),
        ("file =", "fiel =", "fiel: unknown key; did you mean file?"),
        ('"map.png"', "3", "file: must be text"),
        ("format = 1", "format = 2", "format: 2 is from a newer Raspad"),
        ("map.png", "gone.png", "file: cannot read"),
        ("map.png", ".", "file: cannot read"),
        ("map.png", "../map.png", "file: '../map.png' is outside the variant's folder"),
        ("[points]", "[points", "not valid TOML"),
    ],
)
def test_a_fault_is_named_by_file_and_key(folder, old, new, fault):
    rewrite(folder, old, new)
    (found,) = faults_of(folder)
    assert found.startswith(f"picture.toml: {fault}")


def test_no_file_outside_the_folder_gets_into_a_game_or_a_copy(folder, tmp_path):
    private = (folder / "map.png").rename(tmp_path / "private.png")
    (folder / "map.png").symlink_to(private)
    assert "is outside the variant's folder" in faults_of(folder)[0]
    with pytest.raises(VariantError, match="is outside"):
        copy_variant(str(folder), tmp_path / "copy")
    rewrite(folder, "map.png", private.as_posix())
    assert "is outside the variant's folder" in faults_of(folder)[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_the_file_may_be_saved_and_spelt_as_people_do(folder, encoding):
    file = folder / "picture.toml"
    text = file.read_text().replace("Hill", "HILL").replace("Isle", '"far isle"').replace("\n", "\r\n")
    file.write_bytes(text.encode(encoding))
    assert load_variant(folder).picture.points == POINTS


def test_the_commands_check_and_copy_a_picture(raspad, folder):
    (folder / "art").mkdir()
    (folder / "map.png").rename(folder / "art/map.png")
    rewrite(folder, '"map.png"', r"'art\map.png'")
    raspad(f"variant copy {folder} copy")
    assert load_variant("copy").picture == load_variant(folder).picture
    rewrite(folder, "Bay = [200, 150]", "")
    assert "picture.toml: points: no point for Bay" in raspad(f"variant check {folder}", status=1)


# Maps


def test_units_owners_and_orders_are_drawn_at_the_points(folder):
    game = Game.new(folder)
    game.submit("A Hill - Ford", "Red")
    game.judge()
    phase = game.svg(str(game.history[0].position.phase))
    assert phase.count(EMBEDDED) == 1
    assert in_pixels(phase, "Red A Hill") == POINTS["Hill"]
    assert "A Hill - Ford" in marked(phase, "data-order")
    assert in_pixels(game.svg(), "Red A Ford") == POINTS["Ford"]
    halos = marked(phase, "data-province")
    assert halos["Hill"].get("fill") == game.variant.powers["Red"].color
    assert halos["Ford"].get("fill") == "transparent"


def test_a_png_shows_the_picture_under_the_units(folder):
    game = Game.new(folder)
    pixels = Image.open(io.BytesIO(game.png())).convert("RGB")
    scale = art_for(game.variant).size[0] / WIDTH

    def color_at(x, y):
        return "#" + bytes(pixels.getpixel((26 + round(x * scale), 26 + round(y * scale)))).hex()

    assert (color_at(270, 180), color_at(20, 20)) == ("#88b0c8", "#f4ecd0")
    assert color_at(50, 55) == game.variant.powers["Red"].color


def test_codes_are_written_only_if_asked_for(folder):
    assert ">Bay</text>" not in Game.new(folder).svg()
    rewrite(folder, "[points]", "labels = true\n[points]")
    assert ">Bay</text>" in Game.new(folder).svg()


def test_a_fleet_names_its_coast_unless_that_has_a_point(tmp_path):
    def lettering():
        fleet = ElementTree.fromstring(Game.new(tmp_path).svg()).find(".//*[@data-unit='Russia F StP/sc']")
        return list(fleet.itertext())

    copy_variant("classic", tmp_path)
    assert lettering() == ["RU"]
    points = {id_: province.anchor for id_, province in art_for(load_variant("classic")).provinces.items()}
    place(tmp_path, points, size=(4000, 4000))
    assert lettering() == ["RU", "sc"]
    place(tmp_path, {**points, "StP/sc": (5, 5)}, size=(4000, 4000))
    assert lettering() == ["RU"]


def test_a_picture_wins_over_outlines_and_shows_only_the_gms_borders(tmp_path):
    folder, points, size = classic_points(tmp_path)
    game = Game.new(place(folder, {**points, "stp/SC": (1100, 500)}, size))
    svg = game.svg()
    assert in_pixels(svg, f"{game.position.units['StP'].power} F StP/sc", size[0]) == (1100, 500)
    assert not re.search("data-(added|removed|crossing|canal|tie)|Natural Earth|Canal", svg)
    game.edit("remove border Par Gas", "add border Spa Tun")
    assert list(marked(game.svg(), "data-removed")) == ["Gas-Par"]
    assert list(marked(game.svg(), "data-added")) == ["Spa-Tun"]


def test_a_borrowed_board_may_have_a_picture(tmp_path):
    _, points, size = classic_points(tmp_path)
    copy_variant("armed-neutrals", tmp_path / "armed")
    assert "picture" in marked(Game.new(place(tmp_path / "armed", points, size)).svg(), "id")


@pytest.mark.parametrize("scale", [0.25, 1, 3])
def test_units_stay_apart_whatever_the_size_of_the_picture(tmp_path, scale):
    folder, points, (width, height) = classic_points(tmp_path)
    scaled = {id_: (x * scale, y * scale) for id_, (x, y) in points.items()}
    art = art_for(load_variant(place(folder, scaled, (round(width * scale), round(height * scale)))))
    assert art.size[0] == pytest.approx(width, rel=0.2)
    for a, b in combinations(points, 2):
        assert math.dist(art.spot(a), art.spot(b)) > art.radius(a) + art.radius(b)


def test_a_unit_at_the_edge_is_drawn_whole(folder):
    rewrite(folder, "[50, 60]", "[0, 200]")
    art = art_for(load_variant(folder))
    x, y = art.spot("Hill")
    assert min(x, art.size[1] - y) >= art.radius("Hill")


def test_points_with_no_picture_place_discs_that_do_not_overlap(tmp_path):
    folder, points, _ = classic_points(tmp_path)
    (folder / "outlines.json").unlink()
    game = Game.new(place(folder, points))
    art = art_for(game.variant)
    discs = art.provinces
    scale = math.dist(discs["Por"].anchor, discs["StP"].anchor) / math.dist(points["Por"], points["StP"])
    for a, b in combinations(points, 2):
        gap = math.dist(discs[a].anchor, discs[b].anchor)
        assert gap == pytest.approx(scale * math.dist(points[a], points[b]), abs=3)
        assert gap > sum(math.dist(discs[id_].anchor, discs[id_].outline[0][0]) for id_ in (a, b))
    assert len(marked(game.svg(), "data-border")) == len(game.variant.board.borders)


def test_one_close_pair_of_discs_is_parted_and_shrinks_no_other(tmp_path):
    folder, points, _ = classic_points(tmp_path)
    (folder / "outlines.json").unlink()
    roomy = art_for(load_variant(place(folder, points)))
    x, y = points["Ven"]
    art = art_for(load_variant(place(folder, {**points, "Tri": (x + 3, y)})))
    assert art.size[0] < 1.3 * roomy.size[0]
    for one, other in combinations(art.provinces.values(), 2):
        radii = [math.dist(disc.anchor, disc.outline[0][0]) for disc in (one, other)]
        assert math.dist(one.anchor, other.anchor) > sum(radii)
    assert art.spot("Tri")[0] > art.spot("Ven")[0]


def test_a_tiny_diagram_is_not_spread_beyond_a_phones_view(folder):
    art = art_for(load_variant(place(folder, POINTS)))
    assert math.dist(art.spot("Hill"), art.spot("Ford")) < 2 * 124  # two discs' widths


def test_the_panel_stays_legible_beside_a_huge_board(tmp_path):
    folder, points, size = classic_points(tmp_path)
    crowded = {id_: (20 + 12 * index, 20) for index, id_ in enumerate(points)}
    picture = ElementTree.fromstring(Game.new(place(folder, crowded, size)).svg())
    width = float(picture.get("viewBox").split()[2])
    panel_left = float(re.match(r"translate\(([\d.]+)", picture[-1].get("transform"))[1])
    assert width > 10_000 and width - panel_left > width / 7


def test_1900_is_played_on_its_own_picture(raspad, tmp_path):
    maps = outside("corpus/maps")
    raspad(f"variant import {maps / '1900.map'} 1900")
    with (maps / "1900-points.tsv").open() as file:
        points = {row["id"]: (int(row["x"]), int(row["y"])) for row in csv.DictReader(file, delimiter="\t")}
    folder = place(tmp_path / "1900", points, (1, 1))
    shutil.copyfile(maps / "1900.png", folder / "map.png")
    game = Game.new(folder)
    unit = game.position.units["EGY"]
    assert in_pixels(game.svg(), f"{unit.side} {unit.label}", 1422) == points["Egy"]


# Keeping it


def test_a_game_outlives_the_folder_and_holds_the_picture_once(folder):
    game = Game.new(folder)
    shutil.rmtree(folder)
    game.judge()
    game.edit("add border Hill Port")
    game.judge()
    text = game.to_json()
    assert text.count(EMBEDDED) == game.replay().count(EMBEDDED) == 1
    assert Game.from_json(text).svg() == pickle.loads(pickle.dumps(game)).svg() == game.svg()
    assert EMBEDDED in Game.new(game.variant, rules={"victory": 2}).svg()
    assert EMBEDDED.encode() not in pickle.dumps(PackedView.of(view_for(game, "Red", seed=0)))


def test_the_sample_game_file_opens_with_its_picture():
    svg = Game.load(SAMPLES / "game-v2-picture.json").svg()
    assert EMBEDDED in svg
    assert in_pixels(svg, "Red A Ford") == POINTS["Ford"]


@pytest.mark.parametrize(
    "change",
    [{"base64": '"/><script/>'}, {"base64": EMBEDDED[:400]}, {"kind": "jpeg"}, {"kind": "svg+xml"}, {"width": 400}],
)
def test_a_picture_that_was_changed_in_a_game_file_is_neither_drawn_nor_hosted(tmp_path, change):
    file = json.loads((SAMPLES / "game-v2-picture.json").read_text())
    file["variant"]["image"].update(change)
    with pytest.raises(RaspadError, match="damaged"):
        Game.from_json(json.dumps(file)).svg()
    site = LocalSite(tmp_path)
    assert "damaged" in str(site.call(site.admin, "POST", "/api/imports", file, status=400))
    assert site.call(site.admin, "GET", "/api/games") == []


def test_the_server_stores_the_picture_once_and_gives_it_one_lasting_address(folder, tmp_path):
    site = LocalSite(tmp_path)
    game, _ = site.create(variant="ford"), site.create(variant="ford", rules={"victory": 2})
    shutil.rmtree(folder)
    first = game.state["phase"]
    game.gm("judge", phase=first)
    game.gm("edit", edit="add border Hill Port")
    assert site.dump().count(EMBEDDED) == 1

    client = LocalSite(tmp_path).client  # after a restart
    outlines = client.get(f"{game.base}/outlines").json()["svg"]
    (address,) = re.findall('<image [^>]*href="([^"]+)"', outlines)
    picture = client.get(address)
    assert (picture.content, picture.headers["content-type"]) == (PICTURE, "image/png")
    assert "immutable" in picture.headers["cache-control"]
    assert client.get(f"{address}0").headers["cache-control"] == "no-store"
    assert EMBEDDED not in outlines
    for path in ("", "/variant", f"/phases/{first}?maps=true", "/phases/now/board.svg?linked=true", "/game?picture=0"):
        assert EMBEDDED not in client.get(game.base + path).raise_for_status().text
    for path in (f"{game.base}/phases/now/board.svg", f"{game.made['public']}/replay"):
        whole = client.get(path)
        assert whole.text.count(EMBEDDED) == 1
        assert re.search("img-src [^;]*data:", whole.headers["content-security-policy"])
    assert EMBEDDED in Game.from_json(client.get(f"{game.base}/game").text).svg()
    assert Game.from_json(client.get(f"{game.base}/game?picture=false").text).phase == game.state["phase"]
