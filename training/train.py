"""Train the digit recogniser on synthetic cells, and write its weights into the package.

    apt-get install fonts-breip fonts-cabin fonts-cantarell fonts-comfortaa fonts-comic-neue \\
        fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core fonts-dejavu-extra \\
        fonts-dkg-handwriting fonts-firacode fonts-freefont-ttf fonts-humor-sans fonts-inter \\
        fonts-jura fonts-lato fonts-league-spartan fonts-liberation fonts-manrope \\
        fonts-open-sans fonts-oxygen fonts-play fonts-quicksand fonts-roboto-unhinted \\
        fonts-urw-base35
    pip install -e '.[vision]' jax==0.10.2 optax==0.2.9
    taskset -c 0 python -m training.train

The fonts are Debian 12's. Other versions, or another processor, give slightly different weights.
"""

import argparse
from pathlib import Path

import jax
import numpy as np
import optax

from puzzlekit._vision import network
from puzzlekit._vision.arrays import Numbers
from puzzlekit._vision.ink import SIDE, ink_of
from training.samples import Sampler

Layers = list[tuple[jax.Array, jax.Array]]

SEED = 1
SAMPLES, HELD_OUT, EPOCHS, BATCH = 280_000, 5_000, 4, 125
HIDDEN = 96
PEAK_RATE, DECAY, SMOOTHING = 3e-3, 0.05, 0.002


def synthesise(sampler: Sampler, count: int) -> tuple[Numbers, Numbers]:
    inks, labels = [], []
    for _ in range(count // BATCH):
        crops, classes = zip(*(sampler.sample() for _ in range(BATCH)), strict=True)
        inks.append(ink_of(np.stack(crops))[0].astype(np.float16))
        labels += classes
    return np.concatenate(inks), np.array(labels)


def initial_layers(random: np.random.Generator) -> Layers:
    shapes, side, depth = [], SIDE, 1
    for kernel, stride, channels in network.CONVOLUTIONS:
        shapes.append((kernel, kernel, depth, channels))
        side, depth = side // stride, channels
    shapes += [(side * side * depth, HIDDEN), (HIDDEN, network.OTHER + 1)]
    return [
        (
            jax.numpy.array(random.normal(0, np.sqrt(2 / np.prod(shape[:-1])), shape)),
            jax.numpy.zeros(shape[-1]),
        )
        for shape in shapes
    ]


def logits(layers: Layers, ink: Numbers) -> jax.Array:
    *convolutions, hidden, last = layers
    signal = ink.astype(np.float32)[..., None]
    for (kernel, bias), (side, stride, _) in zip(convolutions, network.CONVOLUTIONS, strict=True):
        signal = jax.lax.conv_general_dilated(
            signal,
            kernel,
            (stride, stride),
            [(side // 2, side // 2)] * 2,
            dimension_numbers=("NHWC", "HWIO", "NHWC"),
        )
        signal = jax.nn.relu(signal + bias)
    signal = jax.nn.relu(signal.reshape(len(ink), -1) @ hidden[0] + hidden[1])
    return signal @ last[0] + last[1]


def loss(layers: Layers, ink: Numbers, labels: Numbers) -> jax.Array:
    targets = optax.smooth_labels(jax.nn.one_hot(labels, network.OTHER + 1), SMOOTHING)
    return optax.softmax_cross_entropy(logits(layers, ink), targets).mean()


def train(sampler: Sampler, random: np.random.Generator) -> Layers:
    schedule = optax.cosine_onecycle_schedule(EPOCHS * SAMPLES // BATCH, PEAK_RATE, 0.15)
    optimiser = optax.chain(optax.clip_by_global_norm(1), optax.adamw(schedule, weight_decay=DECAY))

    @jax.jit
    def step(layers: Layers, state: optax.OptState, *batch: Numbers) -> tuple[Layers, object]:
        updates, state = optimiser.update(jax.grad(loss)(layers, *batch), state, layers)
        return optax.apply_updates(layers, updates), state

    held_inks, held_labels = synthesise(sampler, HELD_OUT)
    inks, labels = synthesise(sampler, SAMPLES)
    layers = initial_layers(random)
    state = optimiser.init(layers)
    for epoch in range(EPOCHS):
        for batch in random.permutation(SAMPLES).reshape(-1, BATCH):
            layers, state = step(layers, state, inks[batch], labels[batch])
        right = (logits(layers, held_inks).argmax(axis=1) == held_labels).mean()
        print(f"epoch {epoch + 1}: {right:.2%} of held-out cells are read right", flush=True)
    return layers


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.train")
    shipped = Path(network.__file__).with_name(network.WEIGHTS)
    parser.add_argument("--output", type=Path, default=shipped)
    output = parser.parse_args().output
    layers = train(Sampler(SEED), np.random.default_rng(SEED))
    np.savez_compressed(output, *(np.asarray(a, np.float16) for layer in layers for a in layer))


if __name__ == "__main__":
    main()
