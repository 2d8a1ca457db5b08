"""Written by Passby. Makes or updates the assets under /Game/Passby from the data beside this script.

Run it from Tools > Execute Python Script, while the game is not playing in the editor. Assets are changed in
place, so all that refers to them keeps working. None is ever deleted.
"""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

import unreal

ROOT = "/Game/Passby"
FOLDER = Path(__file__).resolve().parent
# This is the layout of assets.json that the script knows.
FORMAT = 1
# This tag tells an asset from the others of its kind, and stays the same when it is renamed in Passby.
KEY_TAG = "PassbyKey"
# This tag has the digest of the file that a sound was imported from.
DIGEST_TAG = "PassbyDigest"

Row = dict[str, Any]


class Refusal(Exception):
    """The script cannot go on. The message says why, and what to do."""


class Importer:
    def __init__(self) -> None:
        self.library: Any = unreal.get_editor_subsystem(unreal.EditorAssetSubsystem)
        self.tools: Any = unreal.AssetToolsHelpers.get_asset_tools()
        self.failures = 0

    def warn(self, message: str) -> None:
        self.failures += 1
        unreal.log_warning(f"Passby: {message}")

    def load(self, path: str, kind: Any) -> Any:
        """Returns None if there is no such asset."""
        if not self.library.does_asset_exist(path):
            return None
        asset = self.library.load_asset(path)
        if not isinstance(asset, kind):
            raise Refusal(f"{path} is in the way, as it is not a {kind.__name__}. Move it, and run this again")
        return asset

    def save(self, asset: Any) -> None:
        # Only what has changed is written, so the rest need not be checked out.
        if not self.library.save_loaded_asset(asset):
            self.warn(f"{asset.get_path_name()} could not be saved. Check it out, and run this again")

    def update(self, asset: Any, properties: Row) -> None:
        for name, value in properties.items():
            if is_same(asset.get_editor_property(name), value):
                continue
            # Unreal drops a new value that differs only in the case of its letters, so the old one is emptied first.
            if isinstance(value, (str, list)):
                asset.set_editor_property(name, value[:0])
            asset.set_editor_property(name, value)
        self.save(asset)

    def load_or_create(self, folder: str, name: str, kind: Any) -> Any:
        asset = self.load(f"{folder}/{name}", kind)
        if asset is None:
            factory = unreal.DataAssetFactory()
            factory.set_editor_property("data_asset_class", kind)
            asset = self.tools.create_asset(name, folder, kind, factory)
        if asset is None:
            raise Refusal(f"{folder}/{name} could not be made. The Output Log may say why")
        return asset

    def data_assets(self, folder: str, kind: Any, rows: list[Row]) -> list[Any]:
        """Returns the asset of each row. One that was renamed in Passby is renamed here, if its new name is free."""
        listed = (self.library.load_asset(path) for path in self.library.list_assets(folder, recursive=False))
        owned = {}
        # A copy that was made in Unreal has the tag too, but not the name that goes with it.
        for asset in (asset for asset in listed if isinstance(asset, kind)):
            key, _, name = self.library.get_metadata_tag(asset, KEY_TAG).partition(" ")
            if key and (key not in owned or name == asset.get_name()):
                owned[key] = asset
        in_use = [owned[row["key"]] for row in rows if row["key"] in owned]
        assets = []
        for row in rows:
            path = f"{folder}/{row['asset']}"
            asset = owned.get(row["key"])
            if asset is None:
                is_taken = self.load(path, kind) in in_use
                asset = self.load_or_create(folder, f"{row['asset']}_{row['key']}" if is_taken else row["asset"], kind)
            elif not self.library.does_asset_exist(path):
                self.library.rename_loaded_asset(asset, path)
            self.tag(asset, KEY_TAG, f"{row['key']} {asset.get_name()}")
            assets.append(asset)
        for asset in owned.values():
            if asset not in assets:
                unreal.log(f"Passby: {asset.get_path_name()} is no longer in the project. Delete it if nothing uses it")
        return assets

    def tag(self, asset: Any, tag: str, value: str) -> None:
        if self.library.get_metadata_tag(asset, tag) != value:
            asset.modify()
            self.library.set_metadata_tag(asset, tag, value)

    def settings(self, folder: str, kind: Any, rows: list[Row]) -> list[Any]:
        assets = self.data_assets(f"{ROOT}/{folder}", kind, rows)
        for index, row in enumerate(rows):
            self.update(assets[index], {"title": row["title"], "text": row["text"]})
        return assets

    def sound(self, folder: str, row: Row, is_lossless: bool) -> Any:
        """Imports a file if it has changed. If it cannot, it returns the sound that the game has, or None."""
        file = FOLDER / row["file"]
        path = f"{ROOT}/{folder}/{row['asset']}"
        previous = self.load(path, unreal.SoundWave)
        digest = hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None
        if previous is not None and self.library.get_metadata_tag(previous, DIGEST_TAG) == digest:
            self.save(previous)
            return previous
        if digest is None or not self.import_file(file, f"{ROOT}/{folder}", row["asset"]):
            self.warn(f"{file} could not be imported, so {path} keeps any sound that it had")
            return previous
        sound = self.load(path, unreal.SoundWave)
        # The game is to play the samples that Passby played, but another choice that was made here is kept.
        if is_lossless and previous is None:
            sound.set_editor_property("sound_asset_compression_type", unreal.SoundAssetCompressionType.PCM)
        self.tag(sound, DIGEST_TAG, digest)
        self.update(sound, {"looping": row.get("loops", False)})
        return sound

    def import_file(self, file: Path, folder: str, name: str) -> bool:
        task = unreal.AssetImportTask()
        task.set_editor_property("filename", str(file))
        task.set_editor_property("destination_path", folder)
        task.set_editor_property("destination_name", name)
        # Another importer might name the asset after its file.
        task.set_editor_property("factory", unreal.SoundFactory())
        for flag in ("automated", "replace_existing"):
            task.set_editor_property(flag, True)
        self.tools.import_asset_tasks([task])
        return bool(task.get_editor_property("imported_object_paths"))

    def bakes(self, rows: list[Row], units_per_metre: float) -> None:
        assets = self.data_assets(f"{ROOT}/Bakes", unreal.PassbyBake, rows)
        for index, row in enumerate(rows):
            # Passby could not make a bake that has no variations, so the game keeps what it has.
            properties = {"title": row["title"]}
            if row["variations"]:
                properties["sounds"] = [self.sound("Bakes/Sounds", each, True) for each in row["variations"]]
                properties["peak_seconds"] = [each["peak_seconds"] for each in row["variations"]]
                properties.update(dry=row["dry"], units_per_metre=units_per_metre, version=row["version"])
            self.update(assets[index], properties)

    def takes(self, rows: list[Row]) -> list[Any]:
        sounds = []
        with unreal.ScopedSlowTask(len(rows), "Importing Passby's takes") as progress:
            progress.make_dialog_delayed(1.0, can_cancel=True)
            for row in rows:
                if progress.should_cancel():
                    raise Refusal("the import was cancelled. Run this again to finish it")
                progress.enter_progress_frame()
                sounds.append(self.sound("Takes", row, False))
        return sounds

    def run(self, data: Row) -> None:
        profiles = self.settings("Profiles", unreal.PassbyProfile, data["profiles"])
        attenuations = self.settings("Attenuations", unreal.PassbyAttenuation, data["attenuations"])
        for row in data["sounds"]:
            self.sound("Sounds", row, True)
        self.bakes(data["bakes"], data["units_per_metre"])
        dialogue = {
            "text": data["dialogue"],
            "takes": self.takes(data["takes"]),
            "take_paths": [row["file"] for row in data["takes"]],
            "profiles": profiles,
            "attenuations": attenuations,
        }
        self.update(self.load_or_create(ROOT, "Dialogue", unreal.PassbyDialogueData), dialogue)


def is_same(held: Any, wanted: Any) -> bool:
    """Unreal's arrays compare their strings without regard to case, so they are made into lists."""
    return bool(list(held) == wanted if isinstance(wanted, list) else held == wanted)


def read_data() -> Row:
    file = FOLDER / "assets.json"
    remedy = "Send the project to the game again"
    try:
        data = json.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise Refusal(f"{file} cannot be read: {error}. {remedy}") from error
    parts = {"units_per_metre", "profiles", "attenuations", "sounds", "bakes", "takes", "dialogue"}
    if not isinstance(data, dict) or data.get("format") != FORMAT or not parts <= data.keys():
        raise Refusal(f"{file} is damaged, or from a newer Passby. {remedy}")
    return data


def main() -> None:
    try:
        if not hasattr(unreal, "PassbyProfile"):
            raise Refusal("the Passby plug-in is not loaded. Build the project, open it again, and then run this")
        # During play the editor says that no asset exists, and each would be made anew.
        if unreal.get_editor_subsystem(unreal.LevelEditorSubsystem).is_in_play_in_editor():
            raise Refusal("the game is playing in the editor. Stop it, and run this again")
        data = read_data()
        importer = Importer()
        importer.run(data)
    except Refusal as refusal:
        unreal.log_error(f"Passby: {refusal}")
        return
    if importer.failures:
        unreal.log_warning(f"Passby: {ROOT} is up to date but for the {importer.failures} named above")
    else:
        unreal.log(f"Passby: {ROOT} is up to date")


main()
