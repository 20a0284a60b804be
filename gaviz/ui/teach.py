"""The teacher's page: make worksheets, mark them, and take pages offline."""

from dataclasses import dataclass

import streamlit as st

from gaviz.core.settings import GavizError
from gaviz.teach.worksheets import KINDS, folder, key, make, mark, printing, read_students, report
from gaviz.teach.worksheets.dealing import MAX_SHEETS
from gaviz.teach.worksheets.marking import Marks
from gaviz.teach.worksheets.sheet import Homework, Student
from gaviz.ui import offline, shell
from gaviz.views.words import count

_TABLES = ["csv", "tsv", "txt", "xlsx"]
_MOST_LISTED = 30


@dataclass
class _Made:
    homework: Homework
    students: bytes
    teacher: folder.Files
    key_saved: bool = False

    @property
    def name(self) -> str:
        """Different for every set of sheets, so that no download replaces an earlier key."""
        return f"{self.homework.what}-{self.homework.sheets[0].code}"


def page() -> None:
    if shell.CLASSROOM:
        raise GavizError("The Teach page is off while the app is open to a classroom.")
    with shell.sheet():
        st.header("Homework that marks itself", anchor=False)
        making, marking = st.tabs(["Make worksheets", "Mark answers"])
        with making:
            _making()
        with marking:
            _marking()
        st.divider()
        offline.section()


@st.fragment
def _making() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        what = st.radio(
            "Each student works one generation by hand, on a sheet of their own",
            list(KINDS),
            format_func=lambda name: KINDS[name].title,
            captions=[kind.line for kind in KINDS.values()],
        )
    with right:
        source = st.radio(
            "For whom", ["Names", "A class list", "A number of sheets"], horizontal=True
        )
        typed, upload, number = "", None, 0
        if source == "Names":
            typed = st.text_area("A name on each line", height=104, max_chars=200_000)
        elif source == "A class list":
            upload = st.file_uploader("A name on each line, or a table with headings", _TABLES)
        else:
            number = st.number_input("Sheets, with a line for a name", 1, MAX_SHEETS, 30)
        if st.button("Make the sheets", type="primary"):
            with shell.explained(), st.spinner("Making the sheets…"):
                students: list[Student] | int = number
                if upload:
                    students = read_students(upload.getvalue(), upload.name)
                elif typed.strip():
                    students = read_students(typed.encode("utf-8-sig"), "The list")
                elif not number:
                    raise GavizError(
                        "Give the students' names first, or choose a number of sheets."
                    )
                homework = make(what, students)
                packed = folder.zipped(folder.student_files(homework), "students")
                st.session_state["made"] = _Made(homework, packed, folder.teacher_files(homework))
    if "made" in st.session_state:
        _downloads(st.session_state["made"])


def _downloads(made: _Made) -> None:
    homework = made.homework
    left, right = st.columns(2, border=True)
    with left:
        st.markdown("**For you only**")
        st.caption("Marking needs the key. It cannot be made again, and the app does not keep it.")
        with st.container(horizontal=True):
            if st.download_button(
                "Download the key",
                made.teacher["key.json"],
                f"teacher-key-{made.name}.json",
                "application/json",
                type="secondary" if made.key_saved else "primary",
            ):
                made.key_saved = True
            worked = made.teacher["key.html"], f"teacher-worked-key-{made.name}.html"
            _download("Download the worked answers", *worked)
    with right:
        sheets = count(len(homework.sheets), f"{KINDS[homework.what].title.lower()} sheet")
        st.markdown(f"**For the students:** {sheets}")
        st.caption(
            "To print or to send one by one, with a spreadsheet to collect the answers in."
            if made.key_saved
            else "Download the key first, so that no sheet goes out that you cannot mark."
        )
        st.download_button(
            "Download the students' files",
            made.students,
            f"students-{made.name}.zip",
            "application/zip",
            on_click="ignore",
            type="primary",
            disabled=not made.key_saved,
        )
    with st.expander("See the first sheet"):
        first = printing.sheet_pages(homework, homework.sheets[0])
        st.iframe(printing.document(homework, "worksheet", [first]).decode(), height=640)


def _download(label: str, content: bytes, name: str) -> None:
    kind = "text/csv" if name.endswith(".csv") else "text/html"
    st.download_button(label, content, name, kind, on_click="ignore")


@st.fragment
def _marking() -> None:
    left, right = st.columns(2, gap="large")
    stored = left.file_uploader("The key that was made with the sheets", ["json"])
    scripts = right.file_uploader(
        "The filled-in spreadsheet, or several", _TABLES, accept_multiple_files=True
    )
    if not stored or not scripts:
        st.caption(
            "An early slip costs once: later answers are judged by the student's own working."
        )
        return
    uploads = [upload.file_id for upload in (stored, *scripts)]
    with shell.explained():
        if st.session_state.get("marked", [None])[0] != uploads:
            with st.spinner("Marking…"):
                homework = key.load_key(stored.getvalue(), stored.name)
                marks = mark(homework, [(each.name, each.getvalue()) for each in scripts])
                st.session_state["marked"] = uploads, marks, folder.marked_files(marks)
        _results(*st.session_state["marked"][1:])


def _results(marks: Marks, files: folder.Files) -> None:
    st.subheader(report.headline(marks), anchor=False)
    for heading, lines in report.attention(marks).items():
        more = [f"and {len(lines) - _MOST_LISTED:,} more"] * (len(lines) > _MOST_LISTED)
        listed = "; ".join(map(shell.literal, lines[:_MOST_LISTED] + more))
        st.warning(f"**{heading}:** {listed}")
    if not marks.results:
        return
    shares = report.shares(marks)
    for column, (phase, share) in zip(st.columns(len(shares)), shares.items(), strict=True):
        column.metric(phase.capitalize(), f"{share:.0%}", border=True)
    with st.container(horizontal=True):
        _download("Download the marks", files["marks.csv"], "marks.csv")
        _download("Download each student's feedback", files["feedback.html"], "feedback.html")
        _download("Download the summary", files["summary.html"], "summary.html")
    if slips := report.slips(marks):
        st.markdown("**What the class got wrong**")
        st.dataframe(
            [
                {"students": s.students, "phase": s.phase, "what one of them was told": s.example}
                for s in slips
            ]
        )
    st.markdown("**Marks**")
    heads, *rows = report.table(marks)
    st.dataframe([dict(zip(heads, row, strict=True)) for row in rows], placeholder="")
