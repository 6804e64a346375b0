from synthetic_samples import FOLDER, generate

for name, content in generate():
    (FOLDER / name).write_bytes(content)
