"""The words that we add to an author's text, such as "Theorem", in the course's language."""

# The same words in the same order in each.
_WORDS = {
    "en": "Theorem Lemma Corollary Proposition Conjecture Definition Example Exercise Proof "
    "Remark Algorithm Solution Answer Hint Note Tip Warning Important Caution Figure "
    "Table Equation Section References Appendices and",
    "de": "Satz Lemma Korollar Proposition Vermutung Definition Beispiel Aufgabe Beweis "
    "Bemerkung Algorithmus Lösung Antwort Hinweis Anmerkung Tipp Warnung Wichtig Vorsicht "
    "Abbildung Tabelle Gleichung Abschnitt Literatur Anhang und",
    "es": "Teorema Lema Corolario Proposición Conjetura Definición Ejemplo Ejercicio "
    "Demostración Observación Algoritmo Solución Respuesta Pista Nota Consejo Advertencia "
    "Importante Precaución Figura Tabla Ecuación Sección Referencias Apéndices y",
    "fr": "Théorème Lemme Corollaire Proposition Conjecture Définition Exemple Exercice "
    "Démonstration Remarque Algorithme Solution Réponse Indication Note Astuce "
    "Avertissement Important Attention Figure Tableau Équation Section Références Annexes "
    "et",
    "id": "Teorema Lema Akibat Proposisi Konjektur Definisi Contoh Latihan Bukti Keterangan "
    "Algoritma Penyelesaian Jawaban Petunjuk Catatan Kiat Peringatan Penting Perhatian "
    "Gambar Tabel Persamaan Bagian Daftar_pustaka Lampiran dan",
    "it": "Teorema Lemma Corollario Proposizione Congettura Definizione Esempio Esercizio "
    "Dimostrazione Osservazione Algoritmo Soluzione Risposta Suggerimento Nota Consiglio "
    "Avviso Importante Attenzione Figura Tabella Equazione Sezione Bibliografia Appendici "
    "e",
    "ja": "定理 補題 系 命題 予想 定義 例 演習 証明 注意 アルゴリズム 解答 答え ヒント "
    "ノート ヒント 警告 重要 注意 図 表 式 節 参考文献 付録 &",
    "ko": "정리 보조정리 따름정리 명제 추측 정의 예제 연습문제 증명 참고 알고리즘 풀이 "
    "답 힌트 노트 팁 경고 중요 주의 그림 표 식 절 참고문헌 부록 &",
    "nl": "Stelling Lemma Gevolg Propositie Vermoeden Definitie Voorbeeld Oefening Bewijs "
    "Opmerking Algoritme Oplossing Antwoord Hint Noot Tip Waarschuwing Belangrijk Let_op "
    "Figuur Tabel Vergelijking Paragraaf Literatuur Bijlagen en",
    "pl": "Twierdzenie Lemat Wniosek Stwierdzenie Hipoteza Definicja Przykład Ćwiczenie Dowód "
    "Uwaga Algorytm Rozwiązanie Odpowiedź Wskazówka Notatka Porada Ostrzeżenie Ważne "
    "Ostrożnie Rysunek Tabela Równanie Sekcja Bibliografia Dodatki i",
    "pt": "Teorema Lema Corolário Proposição Conjectura Definição Exemplo Exercício "
    "Demonstração Observação Algoritmo Solução Resposta Dica Nota Dica Aviso Importante "
    "Cuidado Figura Tabela Equação Seção Referências Apêndices e",
    "ru": "Теорема Лемма Следствие Утверждение Гипотеза Определение Пример Упражнение "
    "Доказательство Замечание Алгоритм Решение Ответ Подсказка Примечание Совет "
    "Предупреждение Важно Осторожно Рисунок Таблица Уравнение Раздел Литература "
    "Приложения и",
    "tr": "Teorem Lemma Sonuç Önerme Sanı Tanım Örnek Alıştırma Kanıt Açıklama Algoritma Çözüm "
    "Yanıt İpucu Not İpucu Uyarı Önemli Dikkat Şekil Tablo Denklem Bölüm Kaynakça Ekler "
    "ve",
    "zh": "定理 引理 推论 命题 猜想 定义 例 练习 证明 注 算法 解 答案 提示 注记 提示 "
    "警告 重要 注意 图 表 公式 节 参考文献 附录 和",
}
_TRANSLATIONS = {
    language: dict(zip(_WORDS["en"].split(), words.split(), strict=True))
    for language, words in _WORDS.items()
}


def translated(word: str, language: str) -> str:
    """`word` is English, and stays so if we lack the language."""
    return _TRANSLATIONS.get(_without_region(language), {}).get(word, word).replace("_", " ")


def is_english(language: str) -> bool:
    return _without_region(language) == "en"


def _without_region(language: str) -> str:
    return language.partition("-")[0].lower()
