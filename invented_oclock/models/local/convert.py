"""Safetensors weights into CTranslate2's format. Its own converter would need torch."""

from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import attention_spec, common_spec, transformer_spec
from numpy.typing import NDArray
from safetensors import SafetensorError, deserialize

from invented_oclock.models.local.checkpoint import CONFIG, Architecture, Checkpoint

Tensor = NDArray[np.float32]

_FLOAT_TYPES = {"F32": "<f4", "F16": "<f2"}


class _Weights:
    """Each tensor is taken once, so that what is left over shows a network we misread."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._checkpoint = checkpoint
        self._stored: dict[str, dict[str, Any]] = {}
        for file in checkpoint.weight_files():
            try:
                stored = deserialize(checkpoint.read(file))  # type: ignore[no-untyped-call]
            except SafetensorError as error:
                raise checkpoint.broken(file, f"damaged or cut short ({error})") from error
            self._stored.update(stored)

    def __contains__(self, name: str) -> bool:
        return name in self._stored

    def take(self, name: str, *shape: int) -> Tensor:
        stored = self._stored.pop(name, None)
        if stored is None or tuple(stored["shape"]) != shape:
            cause = f"it calls for {name} of shape {shape}, which the weights do not hold"
            raise self._checkpoint.broken(CONFIG, cause)
        return self._float32(stored["dtype"], stored["data"]).reshape(shape)

    def check_all_taken(self) -> None:
        # Old checkpoints store the rotary frequencies, which follow from the settings.
        if left := sorted(name for name in self._stored if not name.endswith(".inv_freq")):
            raise self._checkpoint.unsupported(f"a network with a weight named {left[0]}")

    def _float32(self, dtype: str, data: bytes) -> Tensor:
        if dtype == "BF16":  # NumPy has no such type. It is the upper half of a float32.
            bits = np.frombuffer(data, "<u2").astype(np.uint32)
            bits <<= 16
            return bits.view(np.float32)
        if dtype not in _FLOAT_TYPES:
            raise self._checkpoint.unsupported(f"weights of type {dtype}")
        return np.frombuffer(data, _FLOAT_TYPES[dtype]).astype(np.float32)


def convert(checkpoint: Checkpoint, shape: Architecture, into: Path) -> None:
    weights = _Weights(checkpoint)
    spec = _empty_spec(shape)
    _fill_ends(spec.decoder, weights, shape)
    for number, layer in enumerate(spec.decoder.layer):
        _fill_attention(layer.self_attention, weights, f"model.layers.{number}", shape)
        _fill_feed_forward(layer.ffn, weights, f"model.layers.{number}", shape)
    weights.check_all_taken()
    # Each token is named by its number, which leaves all text to the model's own tokenizer.
    spec.register_vocabulary(map(str, range(shape.vocabulary)))
    spec.config.bos_token = spec.config.eos_token = spec.config.unk_token = "0"
    spec.config.layer_norm_epsilon = shape.norm_epsilon
    spec.validate()
    spec.optimize()
    spec.save(str(into))


def _empty_spec(shape: Architecture) -> Any:
    scaling = shape.rope_scaling
    decoder = transformer_spec.TransformerDecoderSpec(
        shape.layers,
        shape.heads,
        activation=common_spec.Activation.SWISH,
        with_encoder_attention=False,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=shape.head_width,
        rotary_interleave=False,
        rotary_base=shape.rope_base,
        rotary_scaling_type=attention_spec.RotaryScalingType.Llama3 if scaling else None,
        rotary_scaling_factor=scaling.factor if scaling else 1,
        original_max_position_embeddings=scaling.original_window if scaling else 0,
        num_heads_kv=shape.key_value_heads,
        head_dim=shape.head_width,
    )
    return transformer_spec.TransformerDecoderModelSpec(decoder)


def _fill_ends(decoder: Any, weights: _Weights, shape: Architecture) -> None:
    table = (shape.vocabulary, shape.width)
    decoder.scale_embeddings = False
    decoder.embeddings.weight = weights.take("model.embed_tokens.weight", *table)
    decoder.layer_norm.gamma = weights.take("model.norm.weight", shape.width)
    if shape.tied_embeddings and "lm_head.weight" not in weights:
        decoder.projection.weight = decoder.embeddings.weight
    else:
        decoder.projection.weight = weights.take("lm_head.weight", *table)


def _fill_attention(attention: Any, weights: _Weights, layer: str, shape: Architecture) -> None:
    queries, keys = shape.heads * shape.head_width, shape.key_value_heads * shape.head_width
    fused = {"q_proj": queries, "k_proj": keys, "v_proj": keys}
    attention.layer_norm.gamma = weights.take(f"{layer}.input_layernorm.weight", shape.width)
    _fill_linear(attention.linear[0], weights, f"{layer}.self_attn", fused, shape.width)
    _fill_linear(
        attention.linear[1], weights, f"{layer}.self_attn", {"o_proj": shape.width}, queries
    )
    if shape.rope_scaling:
        attention.rotary_low_freq_factor = shape.rope_scaling.low_freq_factor
        attention.rotary_high_freq_factor = shape.rope_scaling.high_freq_factor


def _fill_feed_forward(ffn: Any, weights: _Weights, layer: str, shape: Architecture) -> None:
    inner, outer = shape.feed_forward_width, shape.width
    ffn.layer_norm.gamma = weights.take(f"{layer}.post_attention_layernorm.weight", outer)
    _fill_linear(ffn.linear_0, weights, f"{layer}.mlp", {"gate_proj": inner}, outer)
    _fill_linear(ffn.linear_0_noact, weights, f"{layer}.mlp", {"up_proj": inner}, outer)
    _fill_linear(ffn.linear_1, weights, f"{layer}.mlp", {"down_proj": outer}, inner)


def _fill_linear(
    linear: Any, weights: _Weights, block: str, outputs: dict[str, int], inputs: int
) -> None:
    """Stack the named projections, each with its count of outputs, into one."""
    parts = [(f"{block}.{name}", count) for name, count in outputs.items()]
    linear.weight = np.concatenate([weights.take(f"{p}.weight", n, inputs) for p, n in parts])
    if any(f"{part}.bias" in weights for part, _ in parts):
        linear.bias = np.concatenate([weights.take(f"{p}.bias", n) for p, n in parts])
