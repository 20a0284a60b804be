"""Start the app, as `streamlit run app.py` does."""

from streamlit.web import cli

from gaviz.teach.home import HOME


def launch(port: int | None, browser: bool) -> None:
    # Said outright, so that no Streamlit settings in the current folder can loosen them.
    options = {
        "server.address": "127.0.0.1",
        "browser.gatherUsageStats": "false",
        "server.port": port,
    }
    options |= {} if browser else {"server.headless": "true"}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    cli.main(["run", str(HOME / "app.py"), *flags], prog_name="gaviz")
