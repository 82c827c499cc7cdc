import type { Random } from "./random.ts";

const BODY_LENGTH = 200;
const VOCABULARY_SIZE = 50_000;

const COMMON_WORDS = `the to is a and this of in it we that for on not with run but be was looks can after from should
  model score test when data again fails now why same result change before slow version retry please check fixed
  output prompt baseline timeout dataset latency yesterday regression merged flaky threshold rollback`.split(/\s+/);

/** The most common first. */
export const CHINESE_WORDS = `我们 这个 模型 数据 测试 结果 运行 问题 版本 需要 已经 可以 检查 分数 失败 修改 输出 昨天
  超时 延迟 基线 合并 重试 阈值 回滚 提示 部署 日志 配置 样本 指标 错误`.split(/\s+/);

const SYLLABLES = [..."bcdfghklmnprstvz"].flatMap((consonant) => [..."aeiou"].map((vowel) => consonant + vowel));

/** Word frequencies follow Zipf's law, so that indexes and compression meet text like people's. */
export function commentBody(random: Random): string {
  let text = "";
  while (text.length < BODY_LENGTH) text += `${wordOfRank(Math.floor(VOCABULARY_SIZE ** random.fraction()) - 1)} `;
  return `${text.slice(0, BODY_LENGTH - 1)}.`;
}

/** Without spaces, as Chinese is written. */
export function chineseBody(random: Random): string {
  const word = () => CHINESE_WORDS[Math.floor((CHINESE_WORDS.length + 1) ** random.fraction()) - 1];
  return `${Array.from({ length: 30 }, word).join("")}。`;
}

/** Rank 0 is the most common. */
export function wordOfRank(rank: number): string {
  return COMMON_WORDS[rank] ?? inventedWord(rank);
}

function inventedWord(rank: number): string {
  if (rank === 0) return "";
  return SYLLABLES[rank % SYLLABLES.length] + inventedWord(Math.floor(rank / SYLLABLES.length));
}
