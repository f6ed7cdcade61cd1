"""A model's Hugging Face folder, and its network's shape. What we would run wrongly is refused."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from invented_oclock.core.errors import BadInput

CONFIG = "config.json"
GENERATION_CONFIG = "generation_config.json"
TOKENIZER = "tokenizer.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
TEMPLATE = "chat_template.jinja"
SHARD_INDEX = "model.safetensors.index.json"
WEIGHTS = "model.safetensors"


@dataclass(frozen=True, slots=True)
class Checkpoint:
    name: str  # As the user wrote it.
    folder: Path

    def has(self, file: str) -> bool:
        return (self.folder / file).is_file()

    def read(self, file: str) -> bytes:
        try:
            return (self.folder / file).read_bytes()
        except OSError as error:
            raise self.broken(file, f"cannot read it ({error.strerror})") from error

    def settings(self, file: str) -> dict[str, Any]:
        try:
            fields = json.loads(self.read(file))
        except ValueError as error:
            raise self.broken(file, f"this is not JSON ({error})") from error
        if not isinstance(fields, dict):
            raise self.broken(file, "this is JSON, but not an object")
        return fields

    def weight_files(self) -> list[str]:
        if self.has(WEIGHTS) or not self.has(SHARD_INDEX):
            return [WEIGHTS]
        shards = self.settings(SHARD_INDEX).get("weight_map")
        if not shards or not isinstance(shards, dict) or not all(map(_is_name, shards.values())):
            raise self.broken(SHARD_INDEX, '"weight_map" must name files in the same folder')
        return sorted(set(shards.values()))

    def missing_files(self) -> list[str]:
        needed = (CONFIG, TOKENIZER, TOKENIZER_CONFIG, *self.weight_files())
        return [file for file in needed if not self.has(file)]

    def broken(self, file: str, cause: str) -> BadInput:
        return BadInput(f"{self.folder / file}: {cause}. Fetch or save the model again.")

    def unsupported(self, what: str) -> BadInput:
        return BadInput(
            f"local/{self.name}: local/ cannot run {what}. Serve the model with vLLM, llama.cpp "
            "or Ollama, and name it as -m server/NAME --api-base URL."
        )


def _is_name(file: object) -> bool:
    return isinstance(file, str) and Path(file).name == file


SUPPORTED = ("LlamaForCausalLM", "MistralForCausalLM", "Qwen2ForCausalLM")


@dataclass(frozen=True, slots=True)
class Llama3Scaling:
    factor: float
    low_freq_factor: float
    high_freq_factor: float
    original_window: int


@dataclass(frozen=True, slots=True)
class Architecture:
    layers: int
    width: int
    feed_forward_width: int
    heads: int
    key_value_heads: int
    head_width: int
    vocabulary: int
    window: int
    norm_epsilon: float
    rope_base: float
    rope_scaling: Llama3Scaling | None
    tied_embeddings: bool


def read_architecture(checkpoint: Checkpoint) -> Architecture:
    config = checkpoint.settings(CONFIG)
    try:
        if feature := _unsupported_feature(config):
            raise checkpoint.unsupported(feature)
        return _architecture(config)
    except KeyError as error:
        raise checkpoint.broken(CONFIG, f"{error} is missing") from error
    except (AttributeError, TypeError, ValueError, ZeroDivisionError) as error:
        raise checkpoint.broken(CONFIG, f"a setting has an impossible value ({error})") from error


def _unsupported_feature(config: dict[str, Any]) -> str | None:
    kind = (config.get("architectures") or ["unnamed"])[0]
    rope = _rope(config)
    if kind not in SUPPORTED:
        return f"the {kind} architecture, only {', '.join(SUPPORTED)}"
    if config.get("quantization_config") or config.get("quantization"):
        return "quantized weights"
    if (activation := config.get("hidden_act", "silu")) != "silu":
        return f"the {activation} activation"
    if rope["rope_type"] not in ("default", "llama3"):
        return f"{rope['rope_type']} rope scaling"
    if rope["partial_rotary_factor"] != 1:
        return "partial rotary embeddings"
    return None


def _architecture(config: dict[str, Any]) -> Architecture:
    width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
    rope = _rope(config)
    return Architecture(
        layers=int(config["num_hidden_layers"]),
        width=width,
        feed_forward_width=int(config["intermediate_size"]),
        heads=heads,
        key_value_heads=int(config.get("num_key_value_heads") or heads),
        head_width=int(config.get("head_dim") or width // heads),
        vocabulary=int(config["vocab_size"]),
        window=_window(config),
        norm_epsilon=float(config.get("rms_norm_eps", 1e-6)),
        rope_base=float(rope["rope_theta"]),
        rope_scaling=_llama3_scaling(rope) if rope["rope_type"] == "llama3" else None,
        tied_embeddings=bool(config.get("tie_word_embeddings", False)),
    )


def _rope(config: dict[str, Any]) -> dict[str, Any]:
    """The rotary settings, which transformers 4 and 5 keep in different places."""
    nested = config.get("rope_scaling") or config.get("rope_parameters") or {}
    return {
        "rope_type": nested.get("type", "default"),
        "rope_theta": config.get("rope_theta", 10_000),
        "partial_rotary_factor": config.get("partial_rotary_factor", 1),
        **nested,
    }


def _llama3_scaling(rope: dict[str, Any]) -> Llama3Scaling:
    return Llama3Scaling(
        factor=float(rope["factor"]),
        low_freq_factor=float(rope["low_freq_factor"]),
        high_freq_factor=float(rope["high_freq_factor"]),
        original_window=int(rope["original_max_position_embeddings"]),
    )


def _window(config: dict[str, Any]) -> int:
    """Sliding attention equals full attention until it starts to slide, so we stop there."""
    window = int(config["max_position_embeddings"])
    slides = config.get("use_sliding_window", config["architectures"][0] == "MistralForCausalLM")
    sliding = config.get("sliding_window", 4096) if slides else None
    return min(window, int(sliding)) if sliding else window
