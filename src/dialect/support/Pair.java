package _judge_;

import java.util.AbstractMap;

/** The javafx.util.Pair that came with Java 8. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }
}
