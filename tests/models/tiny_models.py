"""Model folders with seeded random weights, small enough to convert and run in a blink."""

import asyncio
import json
import struct

import numpy as np
from tokenizers import Tokenizer, models, pre_tokenizers

from invented_oclock.core.calls import Message, Request
from invented_oclock.models.local import open_local
from tests.models.calling import with_sampling

WORDS = ["<end>", "<turn>", *(f"w{number}" for number in range(2, 200))]
TEMPLATE = "{% for m in messages %}{{ bos_token }} {{ m.content }} {% endfor %}<turn>"
PROMPTS = ["w5 w17 w99", " ".join(WORDS[20:60])]
CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "model_type": "llama",
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "vocab_size": len(WORDS),
    "max_position_embeddings": 512,
    "rms_norm_eps": 1e-5,
    "eos_token_id": 0,
}
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "factor": 8.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 64,
}
NETWORKS = {
    "float32": {},
    "float16 in shards": {"dtype": "F16", "shards": 3},
    "bfloat16 and tied": {"dtype": "BF16", "tie_word_embeddings": True},
    "as many key heads as heads": {"num_key_value_heads": 4},
    "one key head": {"num_key_value_heads": 1},
    "wide heads": {"head_dim": 16},
    "biases": {"attention_bias": True, "mlp_bias": True},
    "llama 3 rope": {"rope_scaling": LLAMA3_ROPE, "rope_theta": 500.0},
    "newer config": {"rope_parameters": {"rope_type": "default", "rope_theta": 50.0}},
    "mistral": {"architectures": ["MistralForCausalLM"], "model_type": "mistral"},
    "qwen2": {"architectures": ["Qwen2ForCausalLM"], "model_type": "qwen2"},
}


def write_model(folder, *, dtype="F32", shards=1, seed=0, template=TEMPLATE, extra=(), **settings):
    folder.mkdir(parents=True, exist_ok=True)
    config = CONFIG | settings
    (folder / "config.json").write_text(json.dumps(config))
    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "w2"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.save(str(folder / "tokenizer.json"))
    chat = {"chat_template": template, "bos_token": {"content": "<turn>"}}
    (folder / "tokenizer_config.json").write_text(json.dumps(chat))
    random = np.random.RandomState(seed)  # Unlike default_rng, its stream never changes.
    shapes = _shapes(config) | dict(extra)
    weights = {name: random.normal(0, 0.3, shape) for name, shape in shapes.items()}
    weights |= {name: values + 1 for name, values in weights.items() if "norm" in name}
    if "lm_head.weight" in weights:
        weights["lm_head.weight"][0] = 0  # Never the likeliest, so greedy replies have no end.
    _write_shards(folder, weights, dtype, shards)
    return folder


def request(prompt=PROMPTS[0], budget=12, **settings):
    return Request((Message("user", prompt),), budget, **with_sampling(settings))


def ask(model, *requests):
    """The replies to requests that are all made at once."""

    async def gather():
        async with open_local(str(model)) as call:
            return await asyncio.gather(*map(call, requests or [request()]))

    return asyncio.run(gather())


def _shapes(config):
    width, inner, table = config["hidden_size"], config["intermediate_size"], config["vocab_size"]
    head = config.get("head_dim", width // config["num_attention_heads"])
    queries, keys = head * config["num_attention_heads"], head * config["num_key_value_heads"]
    linear = {
        "self_attn.q_proj": (queries, width),
        "self_attn.k_proj": (keys, width),
        "self_attn.v_proj": (keys, width),
        "self_attn.o_proj": (width, queries),
        "mlp.gate_proj": (inner, width),
        "mlp.up_proj": (inner, width),
        "mlp.down_proj": (width, inner),
    }
    biased = list(linear)[: 3 if config["model_type"] == "qwen2" else 7 * ("mlp_bias" in config)]
    layer = {f"{name}.weight": shape for name, shape in linear.items()}
    layer |= {f"{name}.bias": linear[name][:1] for name in biased}
    layer |= {"input_layernorm.weight": (width,), "post_attention_layernorm.weight": (width,)}
    shapes = {"model.embed_tokens.weight": (table, width), "model.norm.weight": (width,)}
    for number in range(config["num_hidden_layers"]):
        shapes |= {f"model.layers.{number}.{name}": shape for name, shape in layer.items()}
    return shapes | (
        {} if config.get("tie_word_embeddings") else {"lm_head.weight": (table, width)}
    )


def _write_shards(folder, weights, dtype, shards):
    files = (
        [f"model-{n}.safetensors" for n in range(shards)] if shards > 1 else ["model.safetensors"]
    )
    homes = {name: files[number % shards] for number, name in enumerate(weights)}
    for file in files:
        tensors = {name: values for name, values in weights.items() if homes[name] == file}
        (folder / file).write_bytes(_safetensors(tensors, dtype))
    if shards > 1:
        index = {"metadata": {}, "weight_map": homes}
        (folder / "model.safetensors.index.json").write_text(json.dumps(index))


def _safetensors(tensors, dtype):
    """Written by hand, since the library cannot save bfloat16 from NumPy."""
    header, body = {"__metadata__": {"format": "pt"}}, b""
    for name, values in tensors.items():
        if dtype == "BF16":
            data = values.astype("<f4").ravel().view("<u2")[1::2].tobytes()
        else:
            data = values.astype({"F32": "<f4", "F16": "<f2", "I8": "i1"}[dtype]).tobytes()
        offsets = [len(body), len(body) + len(data)]
        header[name] = {"dtype": dtype, "shape": values.shape, "data_offsets": offsets}
        body += data
    text = json.dumps(header).encode()
    return struct.pack("<Q", len(text)) + text + body
