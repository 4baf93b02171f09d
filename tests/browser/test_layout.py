"""Where the sheet lies: beside the tracker where there is room, and clear of its frame on paper."""

from io import BytesIO

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.tracker_steps import EXAMPLE
from tests.browser.user import User


def heights_on(page):
    """Of every line of text, and of every corner of a shape, in points from the foot of the paper."""
    lines, corners = [], []

    def on_text(text, matrix, text_matrix, *_):
        if text.startswith("Line"):
            lines.append(text_matrix[5] * matrix[3] + matrix[5])

    def on_operator(operator, numbers, matrix, _):
        if operator in (b"m", b"l", b"re"):
            ys = [numbers[1], numbers[1] + numbers[3]] if operator == b"re" else [numbers[1]]
            corners.extend(float(y) * matrix[3] + matrix[5] for y in ys)

    page.extract_text(visitor_text=on_text, visitor_operand_before=on_operator)
    return lines, corners


def test_the_sheet_is_beside_the_tracker_and_its_frame_strikes_out_nothing(device):
    user = User(device(size=(896, 700)))
    user.tap(EXAMPLE, "Spend 1 Stamina")
    expect(user.page.get_by_role("list", name="Log, newest first")).to_be_visible()
    expect(user.page.get_by_role("region", name="Sheet")).to_be_hidden()
    for width in (1024, 1151):
        user.page.set_viewport_size({"width": width, "height": 700})
        sheet = user.page.get_by_role("region", name="Sheet").bounding_box()
        log = user.page.get_by_role("list", name="Log, newest first").bounding_box()
        assert sheet["x"] > log["x"] + log["width"]
        assert sheet["y"] < log["y"]
        assert user.page.evaluate("document.documentElement.scrollWidth") <= width

    user.type("Notes", "\n".join(f"Line {number}" for number in range(60)))
    user.follow("Sheet")
    user.sees("Line 59")
    lines, corners = heights_on(PdfReader(BytesIO(user.page.pdf(format="A4"))).pages[1])
    assert lines
    assert corners
    # Letters of 10 points stand about 7 high.
    assert [corner for corner in corners for line in lines if line < corner < line + 7] == []
