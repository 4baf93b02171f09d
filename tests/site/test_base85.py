"""The build and the shell write and read the saved page's parts in the same way."""

import json
import subprocess
from random import Random

from secondwind.site.saved_page import to_base85
from tests.browser.harness import ROOT

BOTH_WAYS = """
import { readFileSync } from "node:fs";
import { fromBase85, toBase85 } from "./assets/boot/base85.js";
const both = ([bytes, text]) => [[...fromBase85(text)], toBase85(Uint8Array.from(bytes))];
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(both)));
"""


def test_python_and_javascript_agree_at_every_length_and_never_write_a_tag():
    edges = [bytes([byte]) * length for byte in (0, 255) for length in range(9)]
    samples = [*edges, *(Random(length).randbytes(length) for length in range(1000, 1004))]
    pairs = [[list(sample), to_base85(sample)] for sample in samples]
    node = ["node", "--input-type=module", "--eval", BOTH_WAYS]
    assert json.loads(subprocess.check_output(node, input=json.dumps(pairs), text=True, cwd=ROOT)) == pairs
    assert not any("<" in text for _, text in pairs)
