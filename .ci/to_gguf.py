"""Downloads the checks' small model, and writes it for llama.cpp, whose package has no converter."""

import json
import sys
from pathlib import Path

import gguf
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import deserialize

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"

target = Path(sys.argv[1])
wanted = ["config.json", "tokenizer*.json", "model.safetensors"]
source = Path(snapshot_download(MODEL, allow_patterns=wanted, local_dir=target.with_suffix("")))
config, tokenizer, chat = (
    json.loads((source / f"{name}.json").read_bytes())
    for name in ("config", "tokenizer", "tokenizer_config")
)

writer = gguf.GGUFWriter(target, "llama")
writer.add_block_count(config["num_hidden_layers"])
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_rope_freq_base(config["rope_theta"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
kinds = gguf.TokenType
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([kinds.CONTROL if token in special else kinds.NORMAL for token in tokens])
writer.add_token_merges(tokenizer["model"]["merges"])
writer.add_bos_token_id(config["bos_token_id"])
writer.add_eos_token_id(config["eos_token_id"])
writer.add_add_bos_token(False)
writer.add_chat_template(chat["chat_template"])

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head = config["hidden_size"] // config["num_attention_heads"]
tensors = deserialize((source / "model.safetensors").read_bytes())  # type: ignore[no-untyped-call]
for name, tensor in tensors:
    # NumPy lacks bfloat16, which is the upper half of a float32.
    bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
    weights = bits.view(np.float32).reshape(tensor["shape"])
    if "q_proj" in name or "k_proj" in name:
        # llama.cpp rotates neighbouring pairs, where the original pairs the halves of a head.
        halves = weights.reshape(-1, 2, head // 2, weights.shape[1])
        weights = halves.swapaxes(1, 2).reshape(weights.shape)
    # Eight bits are quicker on a CPU.
    form = gguf.GGMLQuantizationType["Q8_0" if weights.ndim == 2 else "F32"]
    known_as = str(names.get_name(name, try_suffixes=[".weight"]))
    writer.add_tensor(known_as, gguf.quantize(weights, form), raw_dtype=form)

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
