"""Runs reference_verifier.py on every case of the unpacked review that lies above this folder.

Usage: python3 kit/repeat_review.py
Exit status: 0 every case came out the same, 1 a case differs, 2 a case could not be repeated or there is none.
"""

import gzip
import hashlib
import io
import json
import sys
import tarfile
import zipfile
from pathlib import Path

sys.dont_write_bytecode = True
from reference_verifier import digest, verify  # noqa: E402

REVIEW = Path(__file__).resolve().parent.parent
ARCHIVE_DEPTH = 6
# With each profile's own codes for a missing step, these are all that the verifier can give.
CODES = {"A2A_ENVELOPE_MISMATCH", "AMBIGUOUS_EVIDENCE", "BROKEN_PREDECESSOR", "CASE_MISMATCH", "CASE_ROOT_MISMATCH",
         "DUPLICATE_EVENT_ID", "EDGE_COMMITMENT_MISMATCH", "EDITION_MISMATCH", "EVENT_COMMITMENT_MISMATCH",
         "MISSING_RECEIPT", "ORPHANED_EVIDENCE", "PAYLOAD_MISMATCH", "PROFILE_MISMATCH", "RECEIPT_MISMATCH",
         "RUNTIME_LINK_MISMATCH", "WRONG_ORDER"}


class NotRepeated(Exception):
    pass


def members_of(data):
    if data.startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        yield from (archive.read(entry) for entry in archive.infolist())
    elif data.startswith(b"\x1f\x8b"):
        yield gzip.decompress(data)
    elif data[257:262] == b"ustar":
        archive = tarfile.open(fileobj=io.BytesIO(data))
        yield from (archive.extractfile(entry).read() for entry in archive if entry.isfile())


def collect(data, wanted, found, depth=0):
    """Finds files by their SHA-256, also inside archives. Nothing is written to disk."""
    sha256 = hashlib.sha256(data).hexdigest()
    if sha256 in wanted:
        found[sha256] = data
    elif depth < ARCHIVE_DEPTH:
        try:
            for member in members_of(data):
                collect(member, wanted, found, depth + 1)
        except Exception as error:
            print(f"The archive with the SHA-256 {sha256} could not be read: {error!a}")


def records_in(data):
    """A bundle, a list of records, or one record to a line."""
    try:
        document = json.loads(data)
    except json.JSONDecodeError as error:
        document = [json.loads(line) for line in error.doc.split("\n") if line.strip()]
    if isinstance(document, dict) and {"events", "a2a_exchanges", "receipts"} & document.keys():
        return document
    records = {"events": [], "a2a_exchanges": [], "receipts": []}
    for record in document if isinstance(document, list) else [document]:
        kind = "a2a_exchanges" if "derived_evidence_event_id" in record else "events" if "event_id" in record else "receipts"
        records[kind].append(record)
    return records


def bundle_of(result, files):
    if any(sha256 not in files for sha256 in result["input_sha256"]):
        raise NotRepeated("no file in evidence/ has the SHA-256 that the report gives for it")
    parts = [records_in(files[sha256]) for sha256 in result["input_sha256"]]
    return {name: [record for part in parts for record in part.get(name) or []]
            for name in ("events", "a2a_exchanges", "receipts")}


def manifest_of(result, roots):
    root = result["given_root"]["value"] if result["anchored"] else None
    manifest = {"case_id": result["subject"], "case_merkle_root": root,
                "extends": result.get("given_root", {}).get("extends") if root else None}
    for saved in roots:
        if saved["case_merkle_root"] in [root, *(manifest["extends"] or [])]:
            manifest["profile_sha256"] = saved.get("profile_sha256") or manifest.get("profile_sha256")
            if "envelope_hashes" in saved:
                manifest["envelope_hashes"] = dict(saved["envelope_hashes"])
    return manifest


def repeat(result, files, profiles, roots):
    """Whether the case comes out the same, and the lines that say how it came out."""
    profile = profiles.get(result["profile"]["sha256"])
    if profile is None:
        raise NotRepeated("review.json does not hold the profile that the report names")
    if any(name != own for name, own in (profile.get("fields") or {}).items()):
        raise NotRepeated("its profile gives the events' fields other names")
    manifest = manifest_of(result, roots)
    verdict = verify(bundle_of(result, files), manifest, profile)
    root, trusted, saved = verdict["computed_root"], manifest["case_merkle_root"], set(result["reason_codes"])
    codes = set(verdict["reason_codes"]) - (set() if trusted else {"CASE_ROOT_MISMATCH"})
    known = CODES | {entry["missing_code"] for entry in profile["node_types"]}
    lines = [f"edition {number:<5} {earlier}" for number, earlier in enumerate(verdict.get("earlier_roots", []), 1)]
    lines.append(f"rebuilt root  {root}")
    if root != result.get("computed_root"):
        lines.append(f"in the review {result.get('computed_root')}")
    lines += [f"trusted root  {trusted or 'none'}", f"faults found  {' '.join(sorted(codes)) or 'none'}"]
    if codes != saved & known:
        lines.append(f"in the review {' '.join(sorted(saved & known)) or 'none'}")
    asked = {question["code"] for question in result.get("open_questions", [])}
    questions = set(verdict["open_questions"])
    if questions:
        lines.append(f"left open     {' '.join(sorted(questions))}")
    # Of altered evidence nothing more is asked. The review can know of more, from its rulebook and its documents.
    overlooked = set() if codes else questions - asked
    if overlooked:
        lines.append(f"in the review {' '.join(sorted(asked)) or 'nothing'} is left open")
    if (saved - known) | (asked - questions):
        lines.append(f"not examined  {' '.join(sorted((saved - known) | (asked - questions)))}")
    return root == result.get("computed_root") and codes == saved & known and not overlooked, lines


def printable(text):
    """Evidence must not steer the terminal."""
    return text.encode("unicode_escape").decode("ascii")


def main():
    review, report = (json.loads((REVIEW / name).read_bytes()) for name in ("review.json", "report.json"))
    cases = [result for result in report["results"] if result["kind"] == "case"]
    texts = [saved["text"] for saved in review["trust"]["profiles"]] + review["built_in_profiles"]
    profiles = {digest(profile): profile for profile in map(json.loads, texts)}
    wanted, files = {sha256 for case in cases for sha256 in case["input_sha256"]}, {}
    for entry in sorted((REVIEW / "evidence").glob("*")):
        if entry.is_file():
            collect(entry.read_bytes(), wanted, files)

    tally = {"SAME": 0, "DIFFERENT": 0, "NOT REPEATED": 0}
    for case in cases:
        try:
            same, lines = repeat(case, files, profiles, review["trust"]["roots"])
            outcome = "SAME" if same else "DIFFERENT"
        except NotRepeated as reason:
            outcome, lines = "NOT REPEATED", [str(reason)]
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            outcome, lines = "NOT REPEATED", [f"this plain verifier cannot read the bundle: {error!r}"]
        tally[outcome] += 1
        print(printable(f"{outcome}  {case['subject']}  (the review says {case['decision']})"))
        for line in lines:
            print(printable(f"    {line}"))
    others = sum(1 for result in report["results"] if result["kind"] != "case" and not result.get("advisory"))
    print(f"Cases: {tally['SAME']} the same, {tally['DIFFERENT']} different, {tally['NOT REPEATED']} not repeated.")
    if others:
        print(f"Results that are not cases, and were not examined: {others}.")
    return 1 if tally["DIFFERENT"] else 2 if tally["NOT REPEATED"] or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
